package figma

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/intake"
)

const (
	// pagingWait outlasts a quota that is counted by the minute: giving up would waste the pages already read.
	pagingWait = 65 * time.Second
	// maxPieces bounds the reads that one design may cost.
	maxPieces = 200
	// maxBatch keeps a list of ids within the length of a URL.
	maxBatch = 100
)

// Read fetches a file, or one node of it, and returns it with the JSON that it was decoded from.
// What Figma finds too large to send is fetched page by page, and then layer by layer.
func (c Client) Read(ctx context.Context, link Link) (*File, []byte, error) {
	request := treeCall(link)
	request.patience = briefWait
	data, err := c.get(ctx, request)
	if errors.Is(err, errTooLarge) {
		data, err = (&assembly{client: c, fileKey: link.FileKey}).whole(ctx, link)
	}
	if err != nil {
		return nil, nil, err
	}
	file, err := Decode(data)
	if apperr.Is(err, apperr.Invalid) {
		return nil, nil, unreadable(err)
	}
	if err == nil && link.NodeID != "" && file.Roots[0].ID != link.NodeID {
		return nil, nil, unreadable(errors.New("the answer holds another node"))
	}
	return file, data, err
}

// NotInFile is the error for a node that a design does not hold.
func NotInFile(id string) error {
	return apperr.New(apperr.NotFound, "Node "+apperr.Quote(id)+" is not in the Figma file",
		"It may have been deleted. Select the frame in Figma and copy its link again.")
}

func treeCall(link Link) call {
	request := call{kind: CallFile, path: "/v1/files/" + link.FileKey, query: pinned("")}
	if link.NodeID != "" {
		request.path += "/nodes"
		request.query.Set("ids", link.NodeID)
	}
	return request
}

type rawObject = map[string]json.RawMessage

// piece is what a file and each entry of a /nodes answer have in common.
type piece struct {
	Document      json.RawMessage `json:"document,omitempty"`
	Components    rawObject       `json:"components,omitempty"`
	ComponentSets rawObject       `json:"componentSets,omitempty"`
	Styles        rawObject       `json:"styles,omitempty"`
}

type treeAnswer struct {
	Name         string `json:"name"`
	Version      string `json:"version"`
	LastModified string `json:"lastModified"`
	piece
	Nodes map[string]*piece `json:"nodes,omitempty"`
}

// assembly writes the pieces of one version of a design as the single file that Figma would not send.
type assembly struct {
	client  Client
	fileKey string
	// head has all but the document.
	head treeAnswer
	// parts are joined at the end: a buffer that doubles would take several times the design's size.
	parts [][]byte
	size  int64
	reads int
}

func (a *assembly) write(parts ...[]byte) {
	for _, part := range parts {
		a.parts, a.size = append(a.parts, part), a.size+int64(len(part))
	}
}

func (a *assembly) whole(ctx context.Context, link Link) ([]byte, error) {
	a.head.piece = piece{Components: rawObject{}, ComponentSets: rawObject{}, Styles: rawObject{}}
	a.write([]byte(`{"document":`))
	if err := a.split(ctx, link.NodeID); err != nil {
		return nil, err
	}
	head, err := json.Marshal(a.head)
	if err != nil {
		return nil, err
	}
	a.write([]byte(","), head[1:])
	whole := bytes.Join(a.parts, nil)
	a.parts = nil
	intake.Discarded(a.size)
	return whole, nil
}

// split writes a node, or the document if id is empty, from its outline and then its children.
func (a *assembly) split(ctx context.Context, id string) error {
	outline, err := a.fetch(ctx, []string{id}, true)
	if err != nil {
		return err
	}
	var fields rawObject
	var children []struct{ ID string }
	if err := json.Unmarshal(outline[0], &fields); err != nil || json.Unmarshal(fields["children"], &children) != nil || len(fields) < 2 {
		return unreadable(err)
	}
	delete(fields, "children")
	own, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	a.write(own[:len(own)-1], []byte(`,"children":[`))
	ids := make([]string, len(children))
	for i, child := range children {
		if ids[i] = child.ID; child.ID == "" {
			return unreadable(errors.New("a layer has no id"))
		}
	}
	if id == "" {
		err = a.batches(ctx, ids, 1)
	} else {
		err = a.batches(ctx, ids, (len(ids)+1)/2)
	}
	a.write([]byte("]}"))
	return err
}

// batches writes the nodes, asking for size of them at a time, and for fewer whenever that is too many.
func (a *assembly) batches(ctx context.Context, ids []string, size int) error {
	if size > maxBatch {
		size = maxBatch
	}
	for done := 0; done < len(ids); {
		if size > len(ids)-done {
			size = len(ids) - done
		}
		nodes, err := a.fetch(ctx, ids[done:done+size], false)
		if errors.Is(err, errTooLarge) && size > 1 {
			size /= 2
			continue
		}
		if done > 0 {
			a.write([]byte(","))
		}
		if errors.Is(err, errTooLarge) {
			err = a.split(ctx, ids[done])
		}
		if err != nil {
			return err
		}
		for i, node := range nodes {
			if i > 0 {
				a.write([]byte(","))
			}
			a.write(node)
		}
		if done += size; a.size > DesignLimit.Bytes {
			return DesignLimit.Exceeded()
		}
		intake.Discarded(a.size) // the answers that the parts were copied from
	}
	return nil
}

// fetch returns the nodes in the order asked, and gathers the styles and components that they use.
func (a *assembly) fetch(ctx context.Context, ids []string, outline bool) ([]json.RawMessage, error) {
	if a.reads++; a.reads > maxPieces {
		return nil, apperr.New(apperr.TooLarge, fmt.Sprintf("The design takes more than the limit of %d reads to fetch", maxPieces), DesignLimit.Hint)
	}
	request := treeCall(Link{a.fileKey, strings.Join(ids, ",")})
	request.patience = pagingWait
	if outline {
		request.query.Set("depth", "1")
	}
	if a.head.Version != "" {
		request.query.Set("version", a.head.Version)
	}
	data, err := a.client.get(ctx, request)
	if err != nil {
		return nil, err
	}
	var answer treeAnswer
	if err := json.Unmarshal(data, &answer); err != nil {
		return nil, unreadable(err)
	}
	if a.head.Version == "" {
		a.head.Name, a.head.Version, a.head.LastModified = answer.Name, answer.Version, answer.LastModified
	}
	nodes := make([]json.RawMessage, len(ids))
	for i, id := range ids {
		part := answer.Nodes[id]
		if id == "" {
			part = &answer.piece
		}
		if part == nil {
			return nil, NotInFile(id)
		}
		nodes[i] = part.Document
		merge(a.head.Components, part.Components)
		merge(a.head.ComponentSets, part.ComponentSets)
		merge(a.head.Styles, part.Styles)
	}
	return nodes, nil
}

func merge(into, from rawObject) {
	for key, value := range from {
		into[key] = value
	}
}
