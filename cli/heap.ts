import { setFlagsFromString } from "node:v8";

/** V8 lets the heap grow fourfold between collections, which long replies or many ZIPs would fill. */
export function collectGarbageSooner(): void {
  setFlagsFromString("--heap-growing-percent=25");
}

/** V8 enlarges its young generation the longer a process works. Without that, work is a tenth slower. */
export function keepMemoryFlat(): void {
  collectGarbageSooner();
  setFlagsFromString("--semi-space-growth-factor=1");
}
