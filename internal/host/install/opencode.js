import { execFile } from "node:child_process"

/**
 * The parts of OpenCode's plugin interface that are used here.
 *
 * @typedef {{ tool: string, sessionID: string, callID: string }} ToolCall
 * @typedef {{ type: string, text?: string, synthetic?: boolean }} MessagePart
 * @typedef {{ id: string, sessionID: string, permission: string, tool?: { callID: string } }} PermissionRequest
 * @typedef {{ postSessionIdPermissionsPermissionId(reply: object): Promise<unknown> }} Client
 * @typedef {{ shell?: string }} Config
 * @typedef {{
 *   config(config: Config): Promise<void>,
 *   "chat.message"(message: { sessionID: string }, output: { parts: MessagePart[] }): Promise<void>,
 *   "tool.execute.before"(call: ToolCall, output: { args: object }): Promise<void>,
 *   "tool.execute.after"(call: ToolCall): Promise<void>,
 *   event(input: { event: { type: string, properties: PermissionRequest } }): Promise<void>,
 * }} Hooks
 */

/** @typedef {{ permissionDecision?: string, permissionDecisionReason?: string }} Answer */

const [program, ...flags] = settings.argv

// Under --desk and --unattended the hook sees every tool, and is relied on to stop calls.
const everyTool = settings.tools === ""

// The prompts that an allow answers besides the tool's own. Others, such as the
// one for a path outside the project, are left to the person.
/** @type {Record<string, string | undefined>} */
const permissionOf = { write: "edit", apply_patch: "edit" }

/**
 * @param {object} payload
 * @returns {Promise<Answer>}
 */
function runHook(payload) {
  return new Promise((resolve, reject) => {
    const child = execFile(program, flags, { timeout: settings.seconds * 1000 }, (error, stdout) =>
      error ? reject(error) : resolve(stdout),
    )
    child.stdin?.on("error", reject)
    child.stdin?.end(JSON.stringify(payload))
  }).then((stdout) => JSON.parse(stdout || "{}").hookSpecificOutput ?? {})
}

/** @type {(context: { client: Client, directory: string }) => Promise<Hooks>} */
export const Rocheck = async ({ client, directory }) => {
  // The calls that were allowed, by session and call id: some models number their calls anew in each session.
  /** @type {Map<string, { permission: string, args: object, judged: string }>} */
  const allowed = new Map()

  // The object is kept, not its shell, since a later plugin may still change that.
  /** @type {Config | undefined} */
  let config

  return {
    config: async (loaded) => {
      config = loaded
    },

    "chat.message": async ({ sessionID }, { parts }) => {
      if (!flags.includes("--desk")) return
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      const prompt = typed.map((part) => part.text).join("\n")
      await runHook({ hook_event_name: "UserPromptSubmit", session_id: sessionID, prompt }).catch(() => {})
    },

    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      allowed.delete(`${sessionID} ${callID}`)
      if (!everyTool && !settings.tools.split("|").includes(tool)) return
      const judged = JSON.stringify(args)
      const shell = config && (config.shell ?? "")
      const payload = { hook_event_name: "PreToolUse", session_id: sessionID, cwd: directory, shell, tool_name: tool, tool_input: args, tool_use_id: callID }
      /** @type {Answer} */
      const answer = await runHook(payload).catch((error) => {
        if (everyTool) throw new Error(`rocheck: the hook failed: ${error.message}`)
        return {}
      })
      if (answer.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason)
      if (answer.permissionDecision !== "allow") return
      allowed.set(`${sessionID} ${callID}`, { permission: permissionOf[tool] ?? tool, args, judged })
    },

    "tool.execute.after": async ({ sessionID, callID }) => {
      allowed.delete(`${sessionID} ${callID}`)
    },

    event: async ({ event: { type, properties: request } }) => {
      if (type !== "permission.asked") return
      const call = allowed.get(`${request.sessionID} ${request.tool?.callID}`)
      // A plugin that runs after this one may have rewritten the arguments.
      if (call?.permission !== request.permission || JSON.stringify(call.args) !== call.judged) return
      await client.postSessionIdPermissionsPermissionId({
        path: { id: request.sessionID, permissionID: request.id },
        body: { response: "once" },
      })
    },
  }
}
