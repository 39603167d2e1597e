// Command images draws the pictures that the repository keeps: the renders of the sample and the golden cases or,
// given "wizard", the README's screenshot. That takes a second run, as the server embeds the sample's render.
package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image/png"
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"

	"github.com/handofflint/handofflint/internal/chromium"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/golden"
	"github.com/handofflint/handofflint/internal/preview"
	"github.com/handofflint/handofflint/internal/scene"
)

// scale is that of the renders that Figma is asked for.
const scale = 2

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("images: ", err)
	}
}

func run() error {
	tab, stop, err := chromium.Start(context.Background())
	if err != nil {
		return err
	}
	defer stop()
	if len(os.Args) > 1 && os.Args[1] == "wizard" {
		return shootWizard(tab, "docs/wizard.png")
	}
	if err := render(tab, "internal/sample/design.json", "internal/sample/design.png"); err != nil {
		return err
	}
	dataset, err := golden.Open(context.Background(), "golden")
	if err != nil {
		return err
	}
	for _, c := range dataset.Cases {
		// A case that came from Figma keeps Figma's render.
		if !c.Drawn {
			continue
		}
		if err := render(tab, filepath.Join(c.Dir, "nodes.json"), filepath.Join(c.Dir, "image.png")); err != nil {
			return err
		}
	}
	return nil
}

// render draws a design's first frame over its render bounds, on nothing, as Figma does.
func render(tab context.Context, designPath, imagePath string) error {
	saved, err := os.ReadFile(designPath)
	if err != nil {
		return err
	}
	file, err := figma.Decode(saved)
	if err != nil {
		return fmt.Errorf("%s: %w", designPath, err)
	}
	frames := scene.New(file).Frames()
	if len(frames) == 0 {
		return fmt.Errorf("%s has no frame", designPath)
	}
	root := frames[0].Root
	area := preview.Area(root)
	script := fmt.Sprintf(`(async () => {
		const image = Object.assign(new Image(), {src: "data:image/svg+xml;base64,%s"});
		await image.decode();
		const canvas = Object.assign(document.createElement("canvas"), {width: %v, height: %v});
		canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
		return canvas.toDataURL().split(",")[1];
	})()`, base64.StdEncoding.EncodeToString(preview.SVG(root)), math.Ceil(area.W*scale), math.Ceil(area.H*scale))
	var encoded string
	if err := chromedp.Run(tab, chromium.Evaluate(script, &encoded)); err != nil {
		return fmt.Errorf("%s: %w", designPath, err)
	}
	picture, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return err
	}
	return save(imagePath, picture)
}

// save compresses a PNG, which the browser does in haste.
func save(path string, picture []byte) error {
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return err
	}
	var compressed bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&compressed, decoded); err != nil {
		return err
	}
	log.Print(path)
	return os.WriteFile(path, compressed.Bytes(), 0o644)
}
