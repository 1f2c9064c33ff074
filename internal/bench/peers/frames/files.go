//go:build linux

package main

import (
	"crypto/sha256"
	"fmt"
	"image"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/stage"
)

// chain steps through the versions of a file, each with the edit that made it.
func chain(versions int) (advance func(), frame func() image.Image) {
	texts := stage.Texts{}
	var parents []*provenance.Version
	for i := range versions {
		v := &provenance.Version{
			Name: "rain.csv", Kind: provenance.File, Event: provenance.Edited, Parents: parents,
			Hash:         texts.Add(fmt.Appendf(nil, "day,mm\nMon,4\nTue,%d\nWed,12\nThu,7\n", i)),
			ContentDigit: change.Replace, MetadataDigit: change.Unchanged,
		}
		if i == 0 {
			v.Event, v.ContentDigit, v.MetadataDigit = provenance.Created, change.Create, change.Create
		}
		v.Sum = sha256.Sum256(v.Record())
		parents = []*provenance.Version{v}
	}

	scale := width / (stage.Width(4) + 1)
	shown, count := stage.Chain{Graph: stage.NewGraph(parents[0]), Texts: texts}, 0
	look := stage.Look{Size: scene.Pt(width, height).Mul(1 / scale), Palette: scene.Light()}
	renderer := newRenderer()
	advance = func() { shown.Step, count = count*versions/frames, count+1 }
	return advance, func() image.Image {
		picture := shown.Picture(look).Scene
		picture.Size = look.Size // the tab's raster fills its room too
		return renderer.Image(picture, scale)
	}
}
