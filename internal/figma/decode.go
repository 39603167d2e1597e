package figma

import (
	"bytes"
	"fmt"
	"sort"

	"github.com/handofflint/handofflint/internal/apperr"
)

const saveHint = "Save the answer of GET /v1/files/KEY or /v1/files/KEY/nodes, or one node of it with its id and type."

// Decode reads a whole file, a /nodes answer or a bare node, from UTF-8 without a byte order mark
// (see textfile). The result shares no memory with data.
func Decode(data []byte) (*File, error) {
	return decode(data, partsFor(len(data)))
}

func decode(data []byte, parts int) (*File, error) {
	d := &decoder{scanner: scanner{data: data}, ahead: readAhead(data, parts)}
	defer d.ahead.stop()
	saved := newEnvelope()
	if failure := try(func() {
		d.envelope(saved)
		if d.peek(); d.at < len(data) {
			d.fail("the end of the file")
		}
	}); failure != nil {
		return nil, failure.explain(data)
	}
	return saved.design()
}

// envelope gathers the top level of all three shapes, and of Figma's error bodies, in one pass.
type envelope struct {
	File
	bare       *Node
	missing    []string
	figmaError string
}

func newEnvelope() *envelope {
	return &envelope{File: File{StyleNames: map[string]string{}, Components: map[string]Component{}}}
}

func (d *decoder) envelope(saved *envelope) {
	if d.peek() != '{' {
		d.fail("an object")
	}
	top := d.startNode()
	for more := d.object(); more; more = d.nextMember() {
		switch key := d.key(); string(key) {
		case "nodes":
			d.requestedNodes(saved)
		case "fileKey":
			saved.Key = d.looseString()
		case "version":
			saved.Version = d.looseString()
		case "lastModified":
			saved.LastModified = d.looseString()
		case "err", "message", "error":
			if text := d.looseString(); text != "" {
				saved.figmaError = text
			}
		case "styles":
			d.styles(&top, &saved.File)
		default:
			if !d.documentField(key, &saved.File) {
				d.nodeField(key, &top)
			}
		}
	}
	saved.bare = top.finish()
	saved.Name = saved.bare.Name
}

// documentField reads what a whole file and each entry of a /nodes answer have in common.
func (d *decoder) documentField(key []byte, file *File) bool {
	switch string(key) {
	case "document":
		if !d.null() {
			file.Roots = append(file.Roots, d.node())
		}
	case "components", "componentSets":
		for more := d.object(); more; more = d.nextMember() {
			id := string(d.key())
			file.Components[id] = d.described()
		}
	case "styles":
		d.styles(&draft{Node: &Node{Extras: new(Extras)}}, file)
	default:
		return false
	}
	return true
}

func (d *decoder) requestedNodes(saved *envelope) {
	for more := d.object(); more; more = d.nextMember() {
		id, before := string(d.key()), len(saved.Roots)
		for more := d.object(); more; more = d.nextMember() {
			if !d.documentField(d.key(), &saved.File) {
				d.skip()
			}
		}
		if len(saved.Roots) == before {
			saved.missing = append(saved.missing, id)
		}
	}
	// The order of an object's members must not change the report.
	sort.SliceStable(saved.Roots, func(i, j int) bool { return saved.Roots[i].ID < saved.Roots[j].ID })
}

// described reads the entry of a component or a style.
func (d *decoder) described() (entry Component) {
	for more := d.object(); more; more = d.nextMember() {
		switch string(d.key()) {
		case "name":
			entry.Name = d.str()
		case "componentSetId":
			entry.SetID = d.str()
		default:
			d.skip()
		}
	}
	return entry
}

// looseString reads a field whose type varies, and keeps it only if it is a string.
func (d *decoder) looseString() string {
	if d.peek() == '"' {
		return d.str()
	}
	d.skip()
	return ""
}

func (saved *envelope) design() (*File, error) {
	file := saved.File
	switch {
	case len(saved.missing) > 0:
		return nil, NotInFile(saved.missing[0])
	case len(file.Roots) > 0:
		return &file, nil
	case saved.bare.ID != "" && saved.bare.Type != "":
		file.Roots = []*Node{saved.bare}
		return &file, nil
	case saved.figmaError != "":
		return nil, apperr.New(apperr.Invalid, "This is an error from Figma, not a design: "+apperr.Quote(saved.figmaError),
			"Mend what it names, then save the file again.")
	}
	return nil, apperr.New(apperr.Invalid, "This JSON is not a Figma design", saveHint)
}

func (e *scanError) explain(data []byte) error {
	rest := bytes.TrimSpace(data[e.at:])
	switch {
	case e.want == "":
		return apperr.New(apperr.TooLarge, fmt.Sprintf("The design's JSON is nested deeper than the limit of %d levels", MaxDepth),
			"Flatten the deepest groups, or audit a frame inside them.")
	case len(bytes.TrimSpace(data)) == 0:
		return apperr.New(apperr.Invalid, "The design is empty", saveHint)
	case bytes.HasPrefix([]byte("true"), rest) || bytes.HasPrefix([]byte("false"), rest) || bytes.HasPrefix([]byte("null"), rest):
		return apperr.New(apperr.Invalid, fmt.Sprintf("The design's JSON is cut off after %d bytes", len(data)),
			"The download or the copy did not finish. Save the file again.")
	}
	line := 1 + bytes.Count(data[:e.at], []byte("\n"))
	column := e.at - bytes.LastIndexByte(data[:e.at], '\n')
	return apperr.New(apperr.Invalid,
		fmt.Sprintf("The design is not Figma's JSON: expected %s at line %d, column %d", e.want, line, column), saveHint)
}
