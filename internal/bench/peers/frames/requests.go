//go:build linux

package main

import (
	"context"
	"image"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/stage"
)

// replay plays the stage's fullest picture: a copy that runs in the gap of the paper's scheme,
// followed by any others, a second apart.
func replay(copies int) (advance func(), frame func() image.Image) {
	now, seed := time.Now(), must(paper.ParseSeed(strings.Repeat("TR", 50)))
	story := stage.Story{Seed: seed}
	guard := must(paper.NewGuard(paper.Config{
		Seed: seed, Now: func() time.Time { return now },
		Observe: func(r *http.Request, trace security.Trace) {
			story.Events = append(story.Events, stage.Event{
				At: now, Request: stage.Request{Method: r.Method, Path: r.URL.Path, Amount: 10},
				Answers: []stage.Answer{{Outcome: stage.Ran, Status: http.StatusOK, Trace: &trace}},
			})
		},
	})).Wrap(http.NotFoundHandler())
	r := httptest.NewRequestWithContext(context.Background(), http.MethodPost, "http://bank.test/transfer", nil)
	r.Header = must(paper.Signer{Seed: seed, Now: func() time.Time { return now.Add(8 * time.Second) }}.Sign(r)).Header
	guard.ServeHTTP(httptest.NewRecorder(), r)
	now = now.Add(10 * time.Second)
	for i := range copies {
		now = now.Add(time.Second)
		guard.ServeHTTP(httptest.NewRecorder(), r)
		story.Events[i+1].Kind = stage.Copy
	}

	const scale = float64(width) / stage.IdealWidth
	diagram, at := stage.NewDiagram(story), time.Duration(0)
	renderer := newRenderer()
	return func() { at += diagram.Length() / frames }, func() image.Image {
		return renderer.Image(diagram.Scene(at, scene.Pt(width, height).Mul(1/scale), scene.Light()), scale)
	}
}
