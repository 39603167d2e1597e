package golden

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/factcheck"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/vision"
)

// Where a run's turns come from.
const (
	// Scripted turns were written to exercise the pipeline. They say nothing about any model.
	Scripted = "scripted"
	// Recorded turns are a live model's.
	Recorded = "recorded"
)

// Run is the model's side of one review.
type Run struct {
	Origin string `json:"origin"`
	Model  string `json:"model,omitempty"`
	Turns  []Turn `json:"turns"`

	path string
}

// Turn is what the model said and called at once.
type Turn struct {
	Text  string                `json:"text,omitempty"`
	Calls []gemini.FunctionCall `json:"calls,omitempty"`
}

const finishStop = "STOP"

func review(ctx context.Context, request handoff.Request, options handoff.ReviewOptions) (vision.Review, error) {
	options.Reviewer = vision.ReviewerGemini
	return handoff.New(handoff.Config{}).Review(ctx, request, options)
}

// replay runs the real review, with the run's turns in place of the model.
func (c *Case) replay(ctx context.Context, request handoff.Request, run Run, without factcheck.Check) (vision.Review, error) {
	next := 0
	transport := gemini.TransportFunc(func(context.Context, gemini.Call) (*gemini.Response, error) {
		if next++; next > len(run.Turns) {
			return &gemini.Response{Candidates: []gemini.Candidate{{FinishReason: "OTHER"}}}, nil
		}
		turn, content := run.Turns[next-1], gemini.Content{Role: gemini.RoleModel}
		if turn.Text != "" {
			content.Parts = append(content.Parts, gemini.Text(turn.Text))
		}
		for i := range turn.Calls {
			content.Parts = append(content.Parts, gemini.Part{FunctionCall: &turn.Calls[i]})
		}
		return &gemini.Response{Candidates: []gemini.Candidate{{Content: content, FinishReason: finishStop}}}, nil
	})
	model := gemini.Client{Transport: transport, Model: run.Origin, Keyless: true}
	result, err := review(ctx, request, handoff.ReviewOptions{Model: model, Profile: c.Profile, Without: without})
	switch {
	case err == nil || ctx.Err() != nil:
		return result, err
	case next == 0:
		return result, invalid(c.Dir, "%s", err)
	}
	return result, invalid(run.path, "it does not end with a call of %s within %d turns", vision.SubmitTool, vision.MaxTurns)
}

// Record has a live model review the case, and saves its turns as the next run. A review that fails saves nothing.
func (c *Case) Record(ctx context.Context, model gemini.Client) error {
	request, _, err := c.request(ctx)
	if err != nil {
		return err
	}
	run, live := Run{Origin: Recorded, Model: model.Model}, model.Transport
	var said gemini.Content
	model.Transport = gemini.TransportFunc(func(ctx context.Context, call gemini.Call) (*gemini.Response, error) {
		response, err := live.Generate(ctx, call)
		if err != nil || len(response.Candidates) == 0 {
			return response, err
		}
		switch candidate := response.Candidates[0]; {
		case candidate.FinishReason == finishStop:
			said.Parts = append(said.Parts, candidate.Content.Parts...)
			run.Turns, said = append(run.Turns, Turn{said.Words(), said.Calls()}), gemini.Content{}
		case candidate.ContinuationToken != "":
			said.Parts = append(said.Parts, candidate.Content.Parts...)
		}
		return response, nil
	})
	if _, err := review(ctx, request, handoff.ReviewOptions{Model: model, Profile: c.Profile}); err != nil {
		failure := *apperr.From(err)
		failure.Message = apperr.Printable(c.Name) + ": " + failure.Message
		return &failure
	}
	for number := 1; ; number++ {
		run.path = filepath.Join(c.path(runsFolder), fmt.Sprintf("run-%02d.json", number))
		if _, err := os.Lstat(run.path); errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return cannotSave(run.path, err)
		}
	}
	c.Runs = append(c.Runs, run)
	return writeJSON(run.path, run)
}
