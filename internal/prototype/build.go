package prototype

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/coder"
	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/publish"
)

// buildTimeout leaves time within longestRun to wait for the preview and to comment.
const buildTimeout = 25 * time.Minute

// build is the paid part: the agent writes files, and code pushes them.
func (r *run) build(ctx context.Context, base publish.Branch) (ending, error) {
	if err := checkKey(r.Model); err != nil {
		return ending{}, err
	}
	name := fmt.Sprintf("%d-%s", r.event.Issue.Number, publish.Slug(r.event.Issue.Title, "idea"))
	folder := path.Join(string(r.Folder), name)
	ws, err := workspace.Open(ctx, r.Git.Dir, workspace.Options{Policy: workspace.Under(folder), SecretPatterns: r.SecretPatterns, Credentials: r.Credentials})
	if err != nil {
		return ending{}, err
	}
	prompt, notes, err := r.prompt(ctx, ws)
	if err != nil {
		return ending{}, err
	}
	if end, err := r.claim(ctx); end != goOn || err != nil {
		return end, err
	}

	bounded, cancel := context.WithTimeout(ctx, buildTimeout)
	defer cancel()
	outcome, err := coder.Run(bounded, ws, coder.Task{
		Model: r.Model, System: instructions(folder, r.route(name), int(r.MaxTurns)), Prompt: prompt,
		MaxTurns: int(r.MaxTurns), MaxTokens: int(r.MaxTokens), KeepUnfinished: true, OnCall: r.logCall,
	})
	if err != nil {
		return ending{}, err
	}
	// The files live on in the branch; the checkout goes back to how it was.
	if err := ws.Rollback(); err != nil {
		return ending{}, err
	}
	made := record{
		Model: r.Model.Model, Folder: folder, Notes: append(r.budgetNote(outcome.Unfinished), notes...),
		Tokens: fmt.Sprintf("%d (%d in, %d out)", outcome.Usage.TotalTokens, outcome.Usage.InputTokens, outcome.Usage.OutputTokens),
	}
	return r.push(ctx, base, branchPrefix+name, made, outcome)
}

func (r *run) push(ctx context.Context, base publish.Branch, name string, made record, outcome coder.Outcome) (ending, error) {
	var changes []publish.Change
	written := 0
	for _, change := range outcome.Changes {
		changes = append(changes, publish.Change{Path: change.Path, Before: change.Before, After: change.After})
		written += len(strings.TrimSpace(string(change.After)))
	}
	if written == 0 {
		return stop("%s", paragraphs("The run produced no files, so there is no branch and no pull request. Add detail to the brief. "+tryAgain,
			made.notes(), lastWords(outcome.Summary), made.spend())), nil
	}
	commit, err := r.Git.Commit(ctx, base, changes, r.title()+"\n\n"+made.trailers())
	if err != nil {
		return ending{}, err
	}
	if r.DryRun {
		for _, change := range outcome.Changes {
			fmt.Fprint(r.Out, printableLines(change.Diff()))
		}
		return r.rehearse(name, r.description(made, outcome.Summary)), nil
	}
	branch := publish.Branch{Name: name, Commit: commit}
	if err := r.Git.Push(ctx, base, branch); err != nil {
		return ending{}, err
	}
	return r.deliver(ctx, base, branch, made, outcome.Summary)
}

func (r *run) budgetNote(unfinished error) []string {
	switch {
	case errors.Is(unfinished, agent.ErrOutOfTurns):
		return []string{fmt.Sprintf("The agent ran out of turns (the cap is %d) before it had finished.", r.MaxTurns)}
	case errors.Is(unfinished, agent.ErrOutOfTokens):
		return []string{fmt.Sprintf("The agent ran out of tokens (the cap is %d) before it had finished.", r.MaxTokens)}
	}
	return nil
}

func (r *run) logCall(call coder.Call) {
	if call.Verdict != coder.Running {
		fmt.Fprintln(r.Log, call)
	}
}
