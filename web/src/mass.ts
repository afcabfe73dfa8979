/** A mass as people say it: "2.7 g", "150 g" or "50 kg". */
export function formatMass(kilograms: number): string {
  const rounded = (value: number): number => Number(value.toPrecision(3));
  return rounded(kilograms) < 1 ? `${rounded(1000 * kilograms)} g` : `${rounded(kilograms)} kg`;
}
