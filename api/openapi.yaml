openapi: 3.0.3
info:
  title: HandOffLint
  version: "1"
  description: |
    Finds the faults in a Figma design before an engineer does.
    No request depends on an earlier one. Lists are never null. Unknown fields of a request are ignored, and answers may gain fields.
  license:
    name: MIT
security:
  - {}
  - apiToken: []
paths:
  /api/agent/init:
    post:
      operationId: init
      summary: Load a design and list its frames
      parameters:
        - $ref: "#/components/parameters/FigmaToken"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Design"}
            example: {fileKey: sample}
      responses:
        "200":
          description: What the design holds. A render that fails leaves `imageUrl` null and a `note`.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Overview"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Wait"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Wait"}
        "504": {$ref: "#/components/responses/Failed"}
  /api/agent/audit:
    post:
      operationId: audit
      summary: Lint a design and score it
      parameters:
        - $ref: "#/components/parameters/FigmaToken"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/Design"
                - type: object
                  properties:
                    layoutHandoffProfile: {$ref: "#/components/schemas/HandoffProfile"}
                    contrastLevel:
                      type: string
                      enum: [standard, aa, aaa]
                      default: aa
                      description: "`standard` is 3:1 for all text."
                    gridBase: {type: number, minimum: 0, exclusiveMinimum: true, default: 4}
                    exportQuality: {type: number, enum: [1, 2, 3], default: 2}
                    designManualUrl: {$ref: "#/components/schemas/ManualUrl"}
                    format:
                      type: string
                      enum: [json, text, sarif, junit, markdown, html]
                      default: json
                    config: {$ref: "#/components/schemas/AuditConfig"}
            example: {fileKey: sample, gridBase: 8}
      responses:
        "200":
          description: The report, in the format asked for.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Report"}
            application/sarif+json: {}
            application/xml: {}
            text/plain: {}
            text/markdown: {}
            text/html: {}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Wait"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Wait"}
        "504": {$ref: "#/components/responses/Failed"}
  /api/agent/vision:
    post:
      operationId: review
      summary: Review one frame with a model, and fact-check what it says
      description: "Answers with JSON for `Accept: application/json`, and otherwise with a stream. Hanging up cancels the model's call."
      parameters:
        - $ref: "#/components/parameters/FigmaToken"
        - name: X-Google-Generative-Ai-Api-Key
          in: header
          description: Used in place of the server's own Gemini key.
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/Design"
                - type: object
                  properties:
                    imageUrl:
                      type: string
                      description: A render of the frame on one of Figma's image hosts. Without it, the server asks Figma for one.
                    designManualUrl: {$ref: "#/components/schemas/ManualUrl"}
                    layoutProfile:
                      type: string
                      enum: [dashboard, landing-page, mobile-app, ai-chat, e-commerce, form-heavy]
                      default: dashboard
                    reviewer:
                      type: string
                      enum: [auto, gemini, structure]
                      default: auto
                      description: "`auto` is `gemini` when there is a key and a render to be had, and otherwise `structure`."
            example: {fileKey: sample, layoutProfile: mobile-app}
      responses:
        "200":
          description: |
            The review. The stream is the AI SDK's UI message stream, whose `data:` lines each hold a StreamPart, and last `[DONE]`.
            Its order is `start`; for each turn `start-step`, three `tool-` parts for each call, and `finish-step`; `data-review`;
            one text that holds `{"enrichments": [...]}`; `finish`. A failure after the first byte is `data-error` and `error`, with no `finish`.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
            text/event-stream: {}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Wait"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Wait"}
        "504": {$ref: "#/components/responses/Failed"}
  /api/agent/verify:
    post:
      operationId: verify
      summary: Fact-check claims from any model
      parameters:
        - $ref: "#/components/parameters/FigmaToken"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/Design"
                - type: object
                  required: [enrichments]
                  properties:
                    enrichments:
                      type: array
                      items: {$ref: "#/components/schemas/Claim"}
            example:
              fileKey: sample
              enrichments:
                - {nodeId: "404:1", violationCategory: hierarchy_clash, perceptualFlawDescription: Two buttons compete., codegenPromptSuggestion: Keep one.}
      responses:
        "200":
          description: The claims that stand, and the others with their reasons. No findings are added.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Checked"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Wait"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Wait"}
        "504": {$ref: "#/components/responses/Failed"}
  /api/agent/preview:
    post:
      operationId: preview
      summary: Draw one frame from its JSON
      parameters:
        - $ref: "#/components/parameters/FigmaToken"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Design"}
            example: {fileKey: sample}
      responses:
        "200":
          description: The drawing. Its viewBox is in page coordinates, as a finding's bounds are.
          content:
            image/svg+xml: {}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Wait"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Wait"}
        "504": {$ref: "#/components/responses/Failed"}
  /api/manual/rules:
    post:
      operationId: manualRules
      summary: Read the checkable rules that a design manual states
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [designManualUrl]
              properties:
                designManualUrl: {$ref: "#/components/schemas/ManualUrl"}
      responses:
        "200":
          description: The rules, and the numbers of the doubtful lines that were left out.
          content:
            application/json:
              schema:
                type: object
                required: [rules, stripped]
                properties:
                  rules:
                    type: array
                    items:
                      type: object
                      required: [rule, value, line]
                      properties:
                        rule: {type: string}
                        value: {description: "A number, a list of numbers or a list of strings."}
                        line: {type: integer}
                        heading: {type: string}
                        text: {type: string}
                  stripped:
                    type: array
                    items: {type: integer}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Wait"}
        "504": {$ref: "#/components/responses/Failed"}
  /api/guardrails/check:
    post:
      operationId: check
      summary: Try a value on the guard that the other routes use
      description: Resolves and fetches nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [kind, value]
              properties:
                kind:
                  type: string
                  enum: [fileKey, nodeId, imageUrl, designManualUrl, manualText, query]
                value: {type: string}
            example: {kind: nodeId, value: 12-34}
      responses:
        "200":
          description: The verdict, whichever way it goes.
          content:
            application/json:
              schema:
                type: object
                required: [ok]
                properties:
                  ok: {type: boolean}
                  error: {type: string}
                  hint: {type: string}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Wait"}
  /api/config:
    get:
      operationId: config
      summary: Say which credentials the server has of its own
      responses:
        "200":
          description: Never the credentials themselves.
          content:
            application/json:
              schema:
                type: object
                required: [hasFigmaToken, hasGeminiKey, model]
                properties:
                  hasFigmaToken: {type: boolean}
                  hasGeminiKey: {type: boolean}
                  model: {type: string}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
  /healthz:
    get:
      operationId: health
      summary: Liveness
      security: []
      responses:
        "200":
          description: The process answers. It does not depend on Figma, Gemini or Redis.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: {type: string, enum: [ok]}
        "403": {$ref: "#/components/responses/Forbidden"}
  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus
      security: []
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain: {}
        "403": {$ref: "#/components/responses/Forbidden"}
  /openapi.yaml:
    get:
      operationId: openapi
      summary: This description
      security: []
      responses:
        "200":
          description: OpenAPI 3.
          content:
            application/yaml: {}
        "403": {$ref: "#/components/responses/Forbidden"}
  /sample.png:
    get:
      operationId: sampleImage
      summary: The render of the embedded sample
      security: []
      responses:
        "200":
          description: What `imageUrl` names for the sample.
          content:
            image/png: {}
        "403": {$ref: "#/components/responses/Forbidden"}
  /:
    get:
      operationId: wizard
      summary: The wizard
      security: []
      responses:
        "200":
          description: The page, whose files are under /assets/.
          content:
            text/html: {}
        "403": {$ref: "#/components/responses/Forbidden"}
components:
  securitySchemes:
    apiToken:
      type: http
      scheme: bearer
      description: Needed on every route under /api when the server has HANDOFFLINT_API_TOKEN.
  parameters:
    FigmaToken:
      name: X-Figma-Access-Token
      in: header
      description: Used in place of the server's own Figma token. A saved design and the sample need none.
      schema: {type: string}
  responses:
    Invalid:
      description: The body, an option, a link or the manual was refused.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized:
      description: A Figma token or a Gemini key is missing or, with `WWW-Authenticate`, the API token is missing or wrong.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Forbidden:
      description: Figma refused the token, or this server refused the request's Host or Origin.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: There is no such file, or no such node in it.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    TooLarge:
      description: A limit of size or nesting was passed. The error names it.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Wait:
      description: A limit of Figma's, the model's or this server's was reached, or the server is shutting down.
      headers:
        Retry-After:
          description: Seconds.
          required: true
          schema: {type: integer, minimum: 1}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Failed:
      description: Figma, Gemini or an image host gave no usable answer in time. 500 is a fault of this server's.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    Error:
      type: object
      required: [error, code, hint]
      properties:
        error: {type: string, minLength: 1, description: What went wrong.}
        code:
          type: string
          enum: [invalid, unauthorized, forbidden, not_found, too_large, rate_limited, unavailable, upstream, timeout, canceled, internal]
        hint: {type: string, minLength: 1, description: What to do about it.}
    Design:
      type: object
      description: Names a design by `document`, `url` or `fileKey`, in that order of precedence.
      properties:
        fileKey: {type: string, description: "A Figma file's key, or `sample` for the embedded design."}
        nodeId: {type: string, description: "One node of the design, as `12:34` or `I5:6;7:8`. It wins over the node in `url`."}
        url: {type: string, description: A Figma link of any form.}
        document: {type: object, description: "Saved JSON: a whole file, a /nodes answer, or one node with its id and type."}
    ManualUrl:
      type: string
      description: A public link to a Markdown file. GitHub, GitLab and gist pages are read in their raw form.
    HandoffProfile:
      type: string
      enum: [fixed-size, separate-screens, flexible-layout]
      default: separate-screens
    AuditConfig:
      type: object
      description: The part of .handofflint.yaml that names no file. The request's own fields win over it.
      properties:
        rules:
          type: object
          description: A severity for each rule id.
          additionalProperties: {type: string, enum: [critical, high, medium, low, "off"]}
        ignore:
          type: array
          items: {$ref: "#/components/schemas/Ignore"}
        words:
          type: array
          items: {type: string}
        readyForDev: {type: boolean}
    Ignore:
      type: object
      required: [reason]
      properties:
        rule: {type: string}
        layer: {type: string}
        name: {type: string}
        page: {type: string}
        reason: {type: string}
    Bounds:
      type: object
      description: A box in page coordinates.
      required: [x, "y", width, height]
      properties:
        x: {type: number}
        "y": {type: number}
        width: {type: number}
        height: {type: number}
    Citation:
      type: object
      description: The place in the manual that a finding rests on.
      required: [heading, line, text]
      properties:
        heading: {type: string}
        line: {type: integer}
        text: {type: string}
    Overview:
      type: object
      required: [success, fileKey, nodeId, name, nodesIndexed, imageUrl, frames]
      properties:
        success: {type: boolean}
        fileKey: {type: string, description: Empty for a saved design of unknown key.}
        nodeId: {type: string, description: Empty for a whole file.}
        name: {type: string}
        nodesIndexed: {type: integer}
        imageUrl: {type: string, nullable: true, description: Null unless the design is one frame that has a render.}
        note: {type: string}
        bounds: {$ref: "#/components/schemas/Bounds"}
        frames:
          type: array
          description: The visible top-level frames. Their bounds are what a render of them covers.
          items:
            type: object
            required: [nodeId, name, page, bounds]
            properties:
              nodeId: {type: string}
              name: {type: string}
              page: {type: string}
              bounds: {$ref: "#/components/schemas/Bounds"}
    Score: {type: number, minimum: 0, maximum: 100}
    Report:
      type: object
      required: [readinessScore, findings, nodesScanned, layoutHandoffProfile, fileKey, nodeId, name, costs, screens, unmeasured, ignored, unusedIgnores]
      properties:
        readinessScore: {$ref: "#/components/schemas/Score"}
        nodesScanned: {type: integer, description: "Every node, hidden ones too."}
        layoutHandoffProfile: {$ref: "#/components/schemas/HandoffProfile"}
        fileKey: {type: string}
        nodeId: {type: string}
        name: {type: string}
        findings:
          type: array
          description: Worst first.
          items: {$ref: "#/components/schemas/Finding"}
        costs:
          type: array
          description: What each audit took from the score.
          items:
            type: object
            required: [auditTool, points, findings]
            properties:
              auditTool: {type: string}
              points: {type: number}
              findings: {type: integer}
        screens:
          type: array
          items:
            type: object
            required: [nodeId, name, page, readinessScore, findings]
            properties:
              nodeId: {type: string}
              name: {type: string}
              page: {type: string}
              readinessScore: {$ref: "#/components/schemas/Score"}
              findings: {type: integer}
        unmeasured:
          type: array
          description: Layers on which the file could not settle a rule's question.
          items:
            type: object
            required: [nodeId, nodeName, rule, reason]
            properties:
              nodeId: {type: string}
              nodeName: {type: string}
              rule: {type: string}
              reason: {type: string}
        ignored: {type: integer, description: The faulty layers that ignores silenced.}
        unusedIgnores:
          type: array
          items: {$ref: "#/components/schemas/Ignore"}
    Finding:
      type: object
      required: [id, nodeId, nodeName, auditTool, severity, rule, message, figmaUrl]
      properties:
        id: {type: string, description: Stable from run to run.}
        nodeId: {type: string}
        nodeName: {type: string}
        auditTool: {type: string}
        severity: {type: string, enum: [critical, high, medium, low]}
        rule: {type: string}
        message: {type: string}
        figmaUrl: {type: string, description: Empty for the sample and for a saved design of unknown key.}
        alsoOn:
          type: array
          description: The other layers with the same fault.
          items: {type: string}
        screenId: {type: string}
        path: {type: string}
        bounds: {$ref: "#/components/schemas/Bounds"}
        actual: {type: string}
        expected: {type: string}
        fix: {type: string}
        colors:
          type: object
          required: [foreground, background]
          properties:
            foreground: {type: string}
            background: {type: string}
            suggested: {type: string}
        citation: {$ref: "#/components/schemas/Citation"}
    Claim:
      type: object
      required: [nodeId, violationCategory, perceptualFlawDescription, codegenPromptSuggestion]
      properties:
        nodeId: {type: string}
        violationCategory: {type: string, description: One of Category; a claim with any other is dropped as malformed.}
        perceptualFlawDescription: {type: string}
        codegenPromptSuggestion: {type: string}
        manualLine: {type: integer, description: The line of the manual that the claim says it rests on.}
    Category:
      type: string
      enum: [hierarchy_clash, typography_anomaly, visual_clipping, palette_pollution, symmetry_break]
    Enrichment:
      allOf:
        - $ref: "#/components/schemas/Claim"
        - type: object
          required: [source, verdict, evidence]
          properties:
            violationCategory: {$ref: "#/components/schemas/Category"}
            source: {type: string, enum: [model, measured]}
            verdict: {type: string, enum: [confirmed, unchecked]}
            evidence: {type: string}
            citedNodeId: {type: string, description: "The layer that the model named, when the fault was found on another."}
            alsoClaimed: {type: boolean, description: The model reported this measured finding too.}
            rule: {type: string, description: The lint rule behind a measured finding.}
            alsoOn:
              type: array
              items: {type: string}
            nodeName: {type: string}
            figmaUrl: {type: string}
            bounds: {$ref: "#/components/schemas/Bounds"}
            citation: {$ref: "#/components/schemas/Citation"}
    Dropped:
      allOf:
        - $ref: "#/components/schemas/Claim"
        - type: object
          required: [reason, detail]
          properties:
            reason: {type: string, enum: [ghost-node, auto-layout, hidden-text, disproved, duplicate, malformed]}
            detail: {type: string}
    Checked:
      type: object
      required: [enrichments, dropped, funnel]
      properties:
        enrichments:
          type: array
          items: {$ref: "#/components/schemas/Enrichment"}
        dropped:
          type: array
          items: {$ref: "#/components/schemas/Dropped"}
        funnel:
          type: object
          description: "The model's claims: all, those on a real layer, and those kept."
          required: [claimed, grounded, kept]
          properties:
            claimed: {type: integer}
            grounded: {type: integer}
            kept: {type: integer}
    Review:
      allOf:
        - $ref: "#/components/schemas/Checked"
        - type: object
          required: [reviewer, model, steps, usage]
          properties:
            reviewer: {type: string, enum: [gemini, structure]}
            model: {type: string}
            note: {type: string, description: Why no model ran.}
            steps: {type: integer, description: The model's turns.}
            withheld:
              type: array
              items: {type: string}
              description: Layers whose name or copy addresses an AI model, and was left out of the model's outline.
            usage:
              type: object
              required: [inputTokens, outputTokens, totalTokens]
              properties:
                inputTokens: {type: integer}
                outputTokens: {type: integer}
                totalTokens: {type: integer}
    StreamPart:
      oneOf:
        - type: object
          additionalProperties: false
          required: [type]
          properties:
            type: {type: string, enum: [start, start-step, finish-step, finish]}
        - type: object
          additionalProperties: false
          required: [type, toolCallId, toolName]
          properties:
            type: {type: string, enum: [tool-input-start, tool-input-available]}
            toolCallId: {type: string}
            toolName: {type: string}
            input: {type: object, description: "Empty for submit_findings, whose claims are not yet checked."}
        - type: object
          additionalProperties: false
          required: [type, toolCallId, output]
          properties:
            type: {type: string, enum: [tool-output-available]}
            toolCallId: {type: string}
            output: {type: object}
        - type: object
          additionalProperties: false
          required: [type, id]
          properties:
            type: {type: string, enum: [text-start, text-delta, text-end]}
            id: {type: string}
            delta: {type: string}
        - type: object
          additionalProperties: false
          required: [type, data]
          properties:
            type: {type: string, enum: [data-review]}
            data: {$ref: "#/components/schemas/Review"}
        - type: object
          additionalProperties: false
          required: [type, data]
          properties:
            type: {type: string, enum: [data-error]}
            data: {$ref: "#/components/schemas/Error"}
        - type: object
          additionalProperties: false
          required: [type, errorText]
          properties:
            type: {type: string, enum: [error]}
            errorText: {type: string}
