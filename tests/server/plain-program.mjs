// Import it first, for a test that starts the server many times: under sanitizers each start takes 0.4 s.
if (process.env.TACTUS_PLAIN_BIN) process.env.TACTUS_BIN = process.env.TACTUS_PLAIN_BIN;
