import * as ruling from "../../rulings/view.js";
import { DOCUMENT, type Requirement, section } from "../requirement.js";

export const methodRequirements: Requirement[] = [
  ...section(DOCUMENT.views, "x-allternit/saveArtifact", [
    {
      id: "view.save-artifact.title",
      statement: "title is a required string of at most 200 characters.",
      allternit: "MUST",
      rulings: [ruling.characters, ruling.wrongType, ruling.blankAndUnknown],
    },
    {
      id: "view.save-artifact.mime-type",
      statement: "mimeType is a required string of at most 100 characters.",
      allternit: "MUST",
      rulings: [ruling.characters, ruling.wrongType, ruling.blankAndUnknown],
    },
    {
      id: "view.save-artifact.content",
      statement: "content is a required string of at most 2,000,000 characters.",
      allternit: "MUST",
      rulings: [ruling.characters, ruling.wrongType, ruling.blankAndUnknown],
    },
    {
      id: "view.save-artifact.asks",
      statement: "saveArtifact opens a prompt outside the View, and has no answer until the user acts.",
      allternit: "MUST",
    },
    {
      id: "view.save-artifact.prompt-text",
      statement: "Its prompt shows the title and the MIME type, and names the Artifacts Library.",
      allternit: "MUST",
      rulings: [ruling.promptWording],
    },
    {
      id: "view.save-artifact.result",
      statement: "Once accepted, it answers with an artifactId and an address of the form a://artifact/<id>.",
      allternit: "MUST",
      rulings: [ruling.addressId],
    },
    {
      id: "view.save-artifact.kept",
      statement: "Once accepted, the artifact is in the user's library, once and as it was given.",
      allternit: "MUST",
    },
  ]),
  ...section(DOCUMENT.views, "x-allternit/openInAci", [
    {
      id: "view.open-in-aci.result",
      statement: "openInAci answers {opened: true} without asking the user.",
      allternit: "MUST",
    },
    {
      id: "view.open-in-aci.url",
      statement: "url is a string with the scheme http or https; anything else gives -32602.",
      allternit: "MUST",
      rulings: [ruling.schemeCase, ruling.wrongType],
    },
    {
      id: "view.open-in-aci.resource-uri",
      statement: "resourceUri is exactly the View's own ui:// resource; any other value gives -32602.",
      allternit: "MUST",
      rulings: [ruling.wrongType],
    },
    {
      id: "view.open-in-aci.one-required",
      statement: "A request with neither url nor resourceUri gives -32602.",
      allternit: "MUST",
    },
    {
      id: "view.open-in-aci.foreign-beside-url",
      statement: "A valid url does not excuse a foreign resourceUri.",
      allternit: "SHOULD",
      rulings: [ruling.urlWithResource],
    },
    {
      id: "view.open-in-aci.scheme-beside-resource",
      statement: "The View's own resourceUri does not excuse a url that is not http or https.",
      allternit: "SHOULD",
      rulings: [ruling.urlWithResource],
    },
    {
      id: "view.open-in-aci.mini-app",
      statement: "The content opens as a mini-app in the workspace.",
      allternit: "MUST",
      untestable: "Nothing tells a mini-app from the rest of a host's page.",
    },
  ]),
  ...section(DOCUMENT.views, "x-allternit/dispatchAgent", [
    {
      id: "view.dispatch-agent.prompt",
      statement: "prompt is a required string of at most 20,000 characters.",
      allternit: "MUST",
      rulings: [ruling.characters, ruling.wrongType, ruling.blankAndUnknown],
    },
    {
      id: "view.dispatch-agent.agent-id",
      statement: "agentId is an optional string of at most 200 characters.",
      allternit: "MUST",
      rulings: [ruling.characters, ruling.wrongType, ruling.blankAndUnknown, ruling.unknownAgent],
    },
    {
      id: "view.dispatch-agent.asks",
      statement: "dispatchAgent opens a prompt outside the View, and has no answer until the user acts.",
      allternit: "MUST",
    },
    {
      id: "view.dispatch-agent.always-asks",
      statement: "It asks every time, whatever the user accepted before.",
      allternit: "MUST",
      rulings: [ruling.alwaysAsks],
    },
    {
      id: "view.dispatch-agent.full-prompt",
      statement: "Its prompt shows the whole text of the task.",
      allternit: "MUST",
      rulings: [ruling.fullText],
    },
    {
      id: "view.dispatch-agent.result",
      statement: "Once accepted, it answers with a taskId.",
      allternit: "MUST",
    },
    {
      id: "view.dispatch-agent.kept",
      statement: "Once accepted, there is one task with that text.",
      allternit: "MUST",
    },
    {
      id: "view.dispatch-agent.assigned",
      statement: "A task whose request names an agent is assigned to that agent.",
      allternit: "MUST",
    },
    {
      id: "view.dispatch-agent.workspace",
      statement: "The task is in the user's default workspace.",
      allternit: "MUST",
      untestable: "The bridge has no notion of workspaces.",
    },
  ]),
  ...section(DOCUMENT.views, "x-allternit/handoffToComputer", [
    {
      id: "view.handoff.instructions",
      statement: "instructions is a required string of at most 20,000 characters.",
      allternit: "MUST",
      rulings: [ruling.characters, ruling.wrongType, ruling.blankAndUnknown],
    },
    {
      id: "view.handoff.url",
      statement: "url is an optional string with the scheme http or https; anything else gives -32602.",
      allternit: "MUST",
      rulings: [ruling.schemeCase, ruling.wrongType],
    },
    {
      id: "view.handoff.asks",
      statement: "handoffToComputer opens a prompt outside the View, and has no answer until the user acts.",
      allternit: "MUST",
    },
    {
      id: "view.handoff.result",
      statement: "Once accepted, it answers {accepted: true}.",
      allternit: "MUST",
    },
    {
      id: "view.handoff.browser-view",
      statement:
        "The host then opens its browser view with the URL and the instructions, and does not act on them.",
      allternit: "MUST",
      untestable: "Nothing tells the browser view from the rest of a host's page.",
    },
  ]),
  ...section(DOCUMENT.views, "Errors", [
    {
      id: "view.params.absent",
      statement: "A request with no params lacks its required fields, and gives -32602 with no prompt.",
      allternit: "MUST",
      rulings: [ruling.invalidParams],
    },
    {
      id: "view.params.any-text",
      statement: "A text field takes any characters within its limit.",
      allternit: "MUST",
      rulings: [ruling.characters],
    },
  ]),
];
