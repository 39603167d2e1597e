package handoff

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"io"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/scene"
)

// layerBytes is about what a decoded layer takes, apart from its words.
const layerBytes = 1000

// scene returns a node of the file, or all of it, at the least cost to the token's quota.
func (a *access) scene(ctx context.Context, nodeID string) (*scene.Scene, error) {
	said, err := a.check(ctx)
	if err != nil {
		return nil, err
	}
	if decoded := a.decoded(nodeID, said.version); decoded != nil {
		a.config.OnLookup("design", true)
		return decoded, nil
	}
	shared, err := a.shareWithReplicas(ctx, a.flight("scene", a.key("scene", nodeID, said.version)), func() (interface{}, error) {
		var found *scene.Scene
		file, data, err := a.readUnless(ctx, nodeID, said, func(version string) (hit bool, err error) {
			found, err = a.cachedScene(ctx, nodeID, version)
			return found != nil, err
		})
		if intake.Discarded(int64(len(data))); file != nil {
			found = a.keep(nodeID, file)
		}
		return found, err
	})
	if err != nil {
		return nil, err
	}
	return shared.(*scene.Scene), nil
}

// readUnless reads a node from Figma, unless the token may use the cache and lookUp finds what it wants there.
func (a *access) readUnless(ctx context.Context, nodeID string, said verdict, lookUp func(version string) (bool, error)) (file *figma.File, data []byte, err error) {
	version := said.version
	if held := a.grant(ctx); version == "" && !held.Checked.Equal(said.held.Checked) {
		// The token has read the file since the check, here or on another replica.
		version = held.Version
	}
	hit := false
	if version != "" {
		if hit, err = lookUp(version); err != nil {
			return nil, nil, err
		}
	}
	if a.config.OnLookup("design", hit); hit {
		return nil, nil, nil
	}
	file, data, err = a.client.Read(ctx, figma.Link{FileKey: a.fileKey, NodeID: nodeID})
	if apperr.Is(err, apperr.Forbidden) {
		a.config.Store.Delete(ctx, a.grantKey)
	}
	if err == nil && file.Version != "" {
		// The read is paid for, so it is kept even if the caller has just left.
		a.config.Store.Set(context.Background(), a.key("tree", nodeID, file.Version), compress(data), keepFor)
		if kind := file.Roots[0].Type; kind == figma.TypeCanvas || kind == figma.TypeSection {
			a.config.Store.Set(context.Background(), a.key("page", "", file.Version), []byte(nodeID), keepFor)
		}
		a.vouch(context.Background(), file.Version)
	}
	return file, data, err
}

// cachedScene is nil when the cache has neither the node nor something to cut it from: the whole file,
// or the page that was read last, which is how a frame is chosen from a link to its page.
func (a *access) cachedScene(ctx context.Context, nodeID, version string) (*scene.Scene, error) {
	found, err := a.exactScene(ctx, nodeID, version)
	if found != nil || err != nil || nodeID == "" {
		return found, err
	}
	holders := []string{""}
	if page, read := a.config.Store.Get(ctx, a.key("page", "", version)); read {
		holders = append(holders, string(page))
	}
	for _, holderID := range holders {
		holder, err := a.exactScene(ctx, holderID, version)
		if err != nil {
			return nil, err
		}
		if holder == nil {
			continue
		}
		if part := holder.File.Only(nodeID); part != nil {
			return a.keep(nodeID, part), nil
		}
		if holderID == "" {
			return nil, figma.NotInFile(nodeID)
		}
	}
	return nil, nil
}

func (a *access) exactScene(ctx context.Context, nodeID, version string) (*scene.Scene, error) {
	if decoded := a.decoded(nodeID, version); decoded != nil {
		return decoded, nil
	}
	file, data, err := a.stored(ctx, nodeID, version)
	if intake.Discarded(int64(len(data))); file == nil {
		return nil, err
	}
	return a.keep(nodeID, file), nil
}

func (a *access) decoded(nodeID, version string) *scene.Scene {
	decoded, _ := a.config.Decoded.Value(a.key("scene", nodeID, version)).(*scene.Scene)
	return decoded
}

func (a *access) keep(nodeID string, file *figma.File) *scene.Scene {
	built := scene.New(file)
	if file.Version != "" {
		a.config.Decoded.Keep(a.key("scene", nodeID, file.Version), built, footprint(file), keepFor)
	}
	return built
}

func footprint(file *figma.File) (bytes int64) {
	for _, root := range file.Roots {
		root.Walk(func(node *figma.Node) {
			if bytes += layerBytes + int64(len(node.Name)); node.Text != nil {
				bytes += int64(len(node.Text.Characters) + 4*len(node.Text.StyleKeys))
			}
		})
	}
	return bytes
}

// stored decodes a node's cached JSON. A damaged entry is only a miss; the errors are those of the memory budget.
func (a *access) stored(ctx context.Context, nodeID, version string) (*figma.File, []byte, error) {
	packed, _ := a.config.Store.Get(ctx, a.key("tree", nodeID, version))
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, nil, nil
	}
	// gzip ends with the length of its content.
	size := int64(binary.LittleEndian.Uint32(packed[len(packed)-4:]))
	if size > figma.DesignLimit.Bytes {
		return nil, nil, nil
	}
	data, err := figma.DesignLimit.ReadText(ctx, unpacked, size)
	if apperr.Is(err, apperr.Unavailable) || apperr.Is(err, apperr.TooLarge) {
		return nil, nil, err
	}
	// Only a read past the end makes gzip compare its checksum.
	if extra, err := io.Copy(io.Discard, unpacked); err != nil || extra > 0 {
		return nil, nil, nil
	}
	file, _ := figma.Decode(data)
	return file, data, nil
}

// compress shrinks Figma's JSON about tenfold, so that the largest files still fit in a cache.
func compress(data []byte) []byte {
	var packed bytes.Buffer
	// Neither a valid level nor a write to memory can fail.
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return packed.Bytes()
}
