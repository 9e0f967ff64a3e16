import type { Ruling } from "../ledger/requirement.js";

export const inlining: Ruling = {
  point: "How a shim is inlined",
  suite:
    "As a classic script, ahead of the View's own. The file is UTF-8; a byte order mark, CRLF and the text of a closing script tag change nothing. A refused eval that the shim catches is no load.",
};

export const size: Ruling = {
  point: "How large “about 2 KB” may be",
  suite: "More than 3,072 bytes, not counting a byte order mark or carriage returns, is a warning.",
  reference: "Under 2 KB.",
};

export const inertness: Ruling = {
  point: "What doing nothing means outside an iframe",
  suite:
    "No window.allternit, message, dialog or error. A listener or helper that has no such effect passes.",
};

export const existingValue: Ruling = {
  point: "Which existing values of window.allternit are left alone",
  suite:
    "Any object, an earlier copy of the shim included, keeps its identity and members. A falsy value may be kept or replaced.",
  reference: "Replaces a falsy value.",
};

export const discovery: Ruling = {
  point: "Whether discovery answers with the advertisement bare, or under its key",
  suite: "A shim must read one of the two, whether or not it saw the handshake, and should read both.",
  reference: "Overhears the handshake, and reads both replies.",
};

export const contradictoryHost: Ruling = {
  point: "A host that advertises the extension and rejects discovery, or never answers it",
  suite: "Not tried, since the document's rules disagree on the first and say nothing of the second.",
  reference: "Believes the handshake; without one, waits for the answer.",
};

export const discoveryParams: Ruling = {
  point: "What “no parameters” looks like, and when discovery is sent",
  suite: "Absent or empty params pass. A shim may ask as it loads, at each detect(), or once.",
  reference: "Empty params, and only when it missed the handshake.",
};

export const junkDiscovery: Ruling = {
  point: "A discovery result that is no advertisement",
  suite: "The shim should take it for a host without the extension, and throw nothing.",
  reference: "Does so.",
};

export const supportsForm: Ruling = {
  point: "The form of supports()",
  suite:
    "It takes a name without the prefix and answers at once: true for a listed method, any falsy value for another. A name with the prefix, and a call before detect(), are not tried.",
  reference: "Returns true or false.",
};

export const localValidation: Ruling = {
  point: "Whether a shim checks params or the advertisement before it sends",
  suite:
    "Either. Valid params on a host that lists the method must go out unchanged, also before detect(). Invalid ones reject with -32602, whoever refuses them.",
  reference: "Sends everything.",
};

export const errorMessage: Ruling = {
  point: "The message of a rejection",
  suite: "Free. Only the class and the code are judged.",
  reference: "The host's message.",
};

export const overlappingCalls: Ruling = {
  point: "Calls that overlap",
  suite:
    "Each is sent without waiting for the others, since the host decides about overlap, and gets the reply with its id in whatever order replies come.",
};

export const otherWindows: Ruling = {
  point: "Whose messages count",
  suite:
    "Only the parent is the host. A reply or advertisement from a sibling, a nested frame or the View itself must be ignored.",
};

export const requestIds: Ruling = {
  point: "Which ids a shim uses",
  suite:
    'Any are lawful, but they should be strings that do not read as numbers: the official SDK takes a reply to "2" for that of its own request 2. So the official App is tried with calls that do not overlap.',
  reference: "x-allternit:1, x-allternit:2 and so on.",
};

export const unrelatedMessages: Ruling = {
  point: "Messages from the host that are not meant for the shim",
  suite: "They should settle no call, advertise nothing, throw nothing and still reach the View.",
  reference: "Ignores them.",
};
