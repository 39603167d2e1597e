package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder"
	"github.com/handofflint/handofflint/internal/coder/sandbox"
	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/edit"
	"github.com/handofflint/handofflint/internal/git"
	"github.com/handofflint/handofflint/internal/settings"
)

// A visual change takes some ten turns, and every turn pays again for the files read so far.
const (
	defaultEditTurns   = 30
	defaultEditTokens  = 500000
	defaultEditTimeout = 5 * time.Minute
)

func (a *App) editConfig(ctx context.Context, team *settings.Settings) (edit.Config, error) {
	repo, err := git.Open(ctx, ".")
	if err != nil {
		return edit.Config{}, err
	}
	model, err := a.model()
	if err == nil {
		err = model.Check()
	}
	if err != nil {
		return edit.Config{}, err
	}
	section, project := team.Edit, team.Folder(repo.Dir)
	config := edit.Config{
		Root: repo.Dir, Project: project, Model: model, Getenv: a.Getenv, OnCall: func(call coder.Call) { fmt.Fprintln(a.Stderr, call) },
		MaxTurns: int(section.MaxTurns.Or(defaultEditTurns)), MaxTokens: int(section.MaxTokens.Or(defaultEditTokens)),
		Workspace: workspace.Options{
			Policy:         workspace.InterfaceSource(section.Writable.From(project), section.Protected.From(project)),
			SecretPatterns: section.Secrets.From(project),
			Credentials:    a.credentials(),
		},
	}
	if config.RulesFile, err = rulesFile(team, repo.Dir); err != nil {
		return edit.Config{}, err
	}
	config.Commands, err = a.editCommands(ctx, section, filepath.Join(repo.Dir, project))
	return config, err
}

// credentials are the program's own, which the coding agent must never pass on.
func (a *App) credentials() (values []string) {
	for _, name := range []string{
		"GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "HANDOFFLINT_PROTOTYPE_API_KEY", "HANDOFFLINT_API_TOKEN", "GITHUB_TOKEN", "FIGMA_ACCESS_TOKEN",
	} {
		values = append(values, strings.TrimSpace(a.Getenv(name)))
	}
	return values
}

// rulesFile is edit.rules, or else the team's manual if that is in the repository.
func rulesFile(team *settings.Settings, root string) (string, error) {
	if team.Edit.Rules == "" {
		if name, isInside := settings.Path(team.Manual).Within(root); isInside {
			return name, nil
		}
		return "", nil
	}
	name, isInside := team.Edit.Rules.Within(root)
	if !isInside {
		return "", apperr.New(apperr.Invalid, "edit.rules: there is no file "+apperr.Quote(string(team.Edit.Rules))+" in this repository",
			"Name a Markdown file, from the folder of the settings.")
	}
	return name, nil
}

func (a *App) editCommands(ctx context.Context, section settings.Edit, dir string) (coder.Commands, error) {
	commands := coder.Commands{
		Lint: section.Lint.Argv(), Build: section.Build.Argv(),
		Runner: sandbox.Runner{Dir: dir, Timeout: section.Timeout.Or(defaultEditTimeout)},
	}
	for _, mount := range section.Mounts {
		full, err := filepath.Abs(string(mount))
		if err != nil {
			return coder.Commands{}, err
		}
		commands.Runner.Mounts = append(commands.Runner.Mounts, full)
	}
	if len(commands.Lint)+len(commands.Build) == 0 {
		fmt.Fprintf(a.Stderr, "The agent cannot check its work: set edit.lint or edit.build in %s.\n", settings.FileName)
		return commands, nil
	}
	switch err := sandbox.Available(ctx); {
	case err == nil:
	case section.Unsandboxed:
		fmt.Fprintf(a.Stderr, "Lint and build run without a sandbox, as the settings allow: %v.\n", err)
		commands.Runner.Unsandboxed = true
	default:
		fmt.Fprintf(a.Stderr, "Lint and build are not offered: %v.\n", err)
		commands.Lint, commands.Build = nil, nil
	}
	return commands, nil
}
