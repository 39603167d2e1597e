// The API's answers, as far as the page reads them. This file is for the type check only, and is not served.

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Bounds
 * @typedef {{heading: string, line: number, text: string}} Citation
 * @typedef {{nodeId: string, name: string, page?: string, bounds?: Bounds}} Frame
 *
 * @typedef {object} Finding
 * @property {string} nodeId
 * @property {string} nodeName
 * @property {string} auditTool
 * @property {string} severity
 * @property {string} rule
 * @property {string} message
 * @property {string} figmaUrl
 * @property {string[]} [alsoOn]
 * @property {string} [screenId]
 * @property {string} [path]
 * @property {Bounds} [bounds]
 * @property {string} [actual]
 * @property {string} [expected]
 * @property {string} [fix]
 * @property {string} [status]
 * @property {{foreground: string, background: string, suggested?: string}} [colors]
 * @property {Citation} [citation]
 *
 * @typedef {object} AuditReport
 * @property {number} readinessScore
 * @property {number} nodesScanned
 * @property {Finding[]} findings
 * @property {{auditTool: string, points: number}[]} costs
 * @property {{nodeId: string, nodeName: string, reason: string}[]} unmeasured
 * @property {number} ignored
 * @property {{new: number, open: number, fixed: {nodeName: string, message: string}[]}} [baseline]
 *
 * @typedef {{nodeId: string, violationCategory: string, perceptualFlawDescription: string, codegenPromptSuggestion: string}} Claim
 * @typedef {Claim & {source: string, verdict: string, evidence: string, nodeName?: string, figmaUrl?: string, bounds?: Bounds, citation?: Citation}} Enrichment
 * @typedef {Claim & {reason: string, detail: string}} DroppedClaim
 * @typedef {{claimed: number, grounded: number, kept: number}} Funnel
 * @typedef {{enrichments: Enrichment[], dropped: DroppedClaim[], funnel: Funnel}} Verified
 * @typedef {Verified & {reviewer: string, model: string, note?: string}} Review
 * @typedef {{hasFigmaToken: boolean, hasGeminiKey: boolean}} ServerConfig
 *
 * @typedef {object} Picture A frame's preview, and Figma's render of it if there is one.
 * @property {string} svg
 * @property {string | null} [imageUrl]
 * @property {string} [note] Why Figma gave no render.
 *
 * @typedef {object} Mark A numbered entry of the list, and its box on the design.
 * @property {number} number
 * @property {string} nodeId
 * @property {string} nodeName
 * @property {string} tone A severity, or "accent".
 * @property {string} title
 * @property {string} summary
 * @property {string} [screenId]
 * @property {Bounds} [bounds]
 * @property {string[]} [alsoOn]
 * @property {() => Content} [aside]
 * @property {() => Content} details
 *
 * @typedef {object} Source A design, as the API is told of it.
 * @property {{fileKey?: string, url?: string, nodeId?: string, designManualUrl?: string}} fields
 * @property {Blob} [document]
 *
 * @typedef {{source: Source, name: string, frames: Frame[], picture: (frameId: string) => Promise<Picture>}} Design
 * @typedef {Node | string | false | null | undefined | 0} Piece
 * @typedef {Piece | (Piece | Piece[])[]} Content
 */
