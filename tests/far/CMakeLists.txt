# Each far.NAME is the test world.NAME, played far from the origin: see shifted.c. `far` builds them all.
set(shifted body_create body_get_state player_create player_get_state player_get_joint hand_get_state arm_get_state
  interactor_get_state locomotion_get_state character_create character_get_state character_get_balance
  character_get_joint character_get_touch character_probe world_submit world_get_events world_get_room
  world_get_environment)
list(TRANSFORM shifted REPLACE "(.+)" "tac_\\1=shifted_\\1")

add_library(far_shifted OBJECT shifted.c)
target_link_libraries(far_shifted PUBLIC tactus_internal)

add_library(far_support STATIC ${support})
target_include_directories(far_support PUBLIC $<TARGET_PROPERTY:test_support,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(far_support PUBLIC ${shifted} GRAIN=0.000122f
                                              $<TARGET_PROPERTY:test_support,INTERFACE_COMPILE_DEFINITIONS>)
target_link_libraries(far_support PUBLIC tactus_internal PkgConfig::CMOCKA)
add_dependencies(far_support robots)
set_target_properties(far_support PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_custom_target(far)
foreach(name hands grabs throws mechanisms sockets torso locomotion estimate touch balance handling falls ladder moving
             sitting)
  add_executable(far.${name} ../world/test_${name}.c)
  target_link_libraries(far.${name} PRIVATE far_support far_shifted)
  target_compile_options(far.${name} PRIVATE -O1)
  set_target_properties(far.${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(far far.${name})
endforeach()
