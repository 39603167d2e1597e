package coder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/coder/workspace"
)

// arguments are those of all the tools.
type arguments struct {
	Path    string `json:"path"`
	Query   string `json:"query"`
	Content string `json:"content"`
	Old     string `json:"old"`
	New     string `json:"new"`
	Command string `json:"command"`
}

type tool struct {
	name        string
	description string
	// parameters are all strings, and all required.
	parameters []string
	run        func(ctx context.Context, path workspace.Path, args arguments) (interface{}, error)
}

type object map[string]interface{}

func tools(ws *workspace.Workspace, commands *Commands) []agent.Tool {
	all := []tool{
		{"list_files", `Lists the source files under a folder. Paths start at the top of the repository, which is ".".`, []string{"path"},
			func(ctx context.Context, path workspace.Path, _ arguments) (interface{}, error) {
				return ws.List(ctx, path)
			}},
		{"search_files", "Finds literal text, in any letter case, in the names and lines of the source files.", []string{"query"},
			func(ctx context.Context, _ workspace.Path, args arguments) (interface{}, error) {
				return ws.Search(ctx, args.Query)
			}},
		{"read_file", "Reads a text file.", []string{"path"},
			func(ctx context.Context, path workspace.Path, _ arguments) (interface{}, error) {
				content, err := ws.Read(ctx, path)
				return object{"path": path.String(), "content": content}, err
			}},
		{"write_file", "Creates a file, or replaces all of its text.", []string{"path", "content"},
			func(ctx context.Context, path workspace.Path, args arguments) (interface{}, error) {
				return object{"written": path.String()}, ws.Write(ctx, path, args.Content)
			}},
		{"edit_file", "Replaces the text old, which must occur exactly once in the file, with new.", []string{"path", "old", "new"},
			func(ctx context.Context, path workspace.Path, args arguments) (interface{}, error) {
				return object{"written": path.String()}, ws.Edit(ctx, path, args.Old, args.New)
			}},
	}
	if commands != nil {
		all = append(all, tool{"run", "Runs exactly one of: " + commands.offered() + ". There is no shell, and no other argument.", []string{"command"},
			func(ctx context.Context, _ workspace.Path, args arguments) (interface{}, error) {
				return commands.run(ctx, ws, args.Command)
			}})
	}
	guarded := make([]agent.Tool, len(all))
	for i, t := range all {
		guarded[i] = t.guarded(ws)
	}
	return guarded
}

// guarded is the only way from the model to a tool.
func (t tool) guarded(ws *workspace.Workspace) agent.Tool {
	return agent.Tool{
		Name: t.name, Description: t.description, Parameters: t.schema(),
		Run: func(ctx context.Context, raw json.RawMessage) (interface{}, error) {
			args, err := t.decode(raw)
			if err != nil {
				return nil, err
			}
			path, err := ws.Guard(args.Path)
			if err != nil {
				return nil, err
			}
			result, err := t.run(ctx, path, args)
			if err != nil && !errors.As(err, new(*workspace.Refusal)) {
				err = toolFailure{errors.New(ws.Redact(err.Error()))}
			}
			return result, err
		},
	}
}

// decode insists on the exact arguments: a write_file without content must not empty the file.
func (t tool) decode(raw json.RawMessage) (args arguments, err error) {
	var given map[string]*string
	isExact := json.Unmarshal(raw, &given) == nil && len(given) == len(t.parameters)
	for _, name := range t.parameters {
		isExact = isExact && given[name] != nil
	}
	if !isExact && !(t.name == "list_files" && string(raw) == "{}") {
		return args, fmt.Errorf("%s takes exactly these strings: %s", t.name, strings.Join(t.parameters, ", "))
	}
	return args, agent.Decode(raw, &args)
}

func (t tool) schema() string {
	properties := object{}
	for _, name := range t.parameters {
		properties[name] = object{"type": "string"}
	}
	schema, _ := json.Marshal(object{"type": "object", "properties": properties, "required": t.parameters}) // plain values always encode
	return string(schema)
}
