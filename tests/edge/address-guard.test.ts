// No socket is opened here: the classifier is pure, and names are resolved from a table.
import { expect, test } from "vitest";
import { AddressGuard, isPublicAddress, TEST_HOST } from "../../reference/edge/address-guard.js";

const NOT_PUBLIC = {
  private: [
    "10.0.0.0",
    "10.255.255.255",
    "172.16.0.0",
    "172.31.255.255",
    "192.168.0.1",
    "fc00::1",
    "fdff::1",
  ],
  loopback: ["127.0.0.1", "127.255.255.255", "::1"],
  "link-local": ["169.254.0.0", "169.254.255.255", "fe80::1"],
  "carrier NAT": ["100.64.0.0", "100.127.255.255"],
  "no one host": ["0.0.0.0", "::", "224.0.0.1", "255.255.255.255", "ff02::1"],
  reserved: ["192.0.2.1", "198.18.0.1", "240.0.0.1", "2001:db8::1", "fec0::1"],
  "IPv4 inside IPv6": ["::ffff:10.0.0.1", "::ffff:7f00:1", "::7f00:1", "64:ff9b::a00:1", "2002:a00:1::"],
};
const JUST_OUTSIDE = [
  "9.255.255.255",
  "11.0.0.0",
  "172.15.255.255",
  "172.32.0.0",
  "100.63.255.255",
  "100.128.0.0",
  "169.253.255.255",
  "2a00::1",
];

const NAMES = {
  "public.test": ["11.0.0.0", "2a00::1"],
  "mixed.test": ["11.0.0.0", "10.0.0.1"],
  "empty.test": [],
};
const guard = new AddressGuard(async (name) => NAMES[name] ?? Promise.reject(new Error("No such name.")));

test.for(Object.entries(NOT_PUBLIC))("%s addresses are not public", ([, addresses]) => {
  expect(addresses.filter(isPublicAddress)).toEqual([]);
});

test("the addresses beside those ranges are public", () => {
  expect(JUST_OUTSIDE.filter(isPublicAddress)).toEqual(JUST_OUTSIDE);
});

test("a name is pinned to an address that was checked", async () => {
  expect(await guard.addressOf("https://public.test/hook")).toBe("11.0.0.0");
});

test("the test host alone leads to loopback", async () => {
  expect(await guard.addressOf(`https://${TEST_HOST.name}:1/`)).toBe("127.0.0.1");
  expect(await guard.addressOf(`https://a.${TEST_HOST.name}/`)).toBeUndefined();
});

test.for([
  "https://mixed.test/",
  "https://empty.test/",
  "https://unknown.test/",
  "http://public.test/",
  "https://a@public.test/",
  "https://012.1/",
  "public.test",
])("%s is refused", async (url) => {
  expect(await guard.addressOf(url)).toBeUndefined();
});
