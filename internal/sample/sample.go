// Package sample is the design that ships in the binary, so that everything runs with no key and no network:
// a booking screen with a few planted faults.
package sample

import (
	_ "embed" // the files below
)

// Key is the file key that names the sample, and NodeID its one frame.
const (
	Key    = "sample"
	NodeID = "1:2"
)

var (
	//go:embed design.json
	design string
	//go:embed design.png
	render string
	//go:embed claims.json
	claims string
)

// JSON is the design, as Figma answers for one node.
func JSON() []byte { return []byte(design) }

// PNG is the design's render at 2x. `make images` draws it.
func PNG() []byte { return []byte(render) }

// Claims is {"enrichments": [...]} with five scripted claims about the design. One cites no real layer,
// the structure rules out two, and two are true.
func Claims() []byte { return []byte(claims) }
