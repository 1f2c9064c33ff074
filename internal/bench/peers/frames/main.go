//go:build linux

// Frames plays an election on the Network tab's stage, alone in a real window, and prints the CPU time
// of a frame as JSON. With no argument it shows an empty raster, whose cost is the limit. With
// "requests COPIES" it plays a replay on the Requests tab's stage, and with "queue PLACES" a flood on the Queue tab's.
// With "queue-film" it plays a lesson's film of a retry storm.
// With "files VERSIONS" it steps through a chain on the Files tab's.
//
// The frames are spread evenly over the election. The simulator's own steps are given apart.
package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"log"
	"os"
	"strconv"
	"syscall"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

const (
	width, height = 1280, 720
	frames        = 200
)

func main() {
	window := app.New().NewWindow("Trustbench's stage")
	blank := image.NewRGBA(image.Rect(0, 0, width, height))
	advance, frame := func() {}, func() image.Image { return blank }
	switch args := os.Args[1:]; {
	case len(args) == 0:
	case args[0] == "requests":
		advance, frame = replay(must(strconv.Atoi(args[1])))
	case args[0] == "files":
		advance, frame = chain(must(strconv.Atoi(args[1])))
	case args[0] == "queue":
		advance, frame = flood(must(strconv.Atoi(args[1])))
	case args[0] == "queue-film":
		advance, frame = storm()
	default:
		advance, frame = election(args[0])
	}
	drawn := make(chan struct{}, 1)
	raster := canvas.NewRaster(func(int, int) image.Image {
		select {
		case drawn <- struct{}{}:
		default:
		}
		return frame()
	})
	raster.ScaleMode = canvas.ImageScaleFastest
	window.SetPadded(false)
	window.SetContent(raster)
	window.Resize(fyne.NewSize(width, height))
	go func() {
		time.Sleep(time.Second) // for the window to settle
		<-drawn
		start, simulating := cpu(), time.Duration(0)
		for range frames {
			fyne.DoAndWait(func() {
				before := cpu()
				advance()
				simulating += cpu() - before
				raster.Refresh()
			})
			<-drawn
		}
		fmt.Printf(`{"frame_ns": %d, "simulator_ns": %d}`+"\n", (cpu()-start-simulating)/frames, simulating/frames)
		fyne.Do(window.Close)
	}()
	window.ShowAndRun()
}

func election(path string) (advance func(), frame func() image.Image) {
	ctx := context.Background()
	g := must(format.Read(path, bytes.NewReader(must(os.ReadFile(path)))))
	replay := must(must(stage.Record(ctx, g, sim.DefaultConfig(), nil)).At(ctx, 0))
	shown, view := must(picture.Scene(ctx, g)), draw.View{Size: draw.Point{X: width, Y: height}}
	shown.Roomy = draw.ShortLabels(shown.Nodes)
	view.Fit(shown)
	renderer := must(draw.NewRendererWithBold(theme.TextFont().Content(), theme.TextBoldFont().Content()))
	advance = func() { replay.Advance(replay.Timeline().Length()/frames, func() bool { return false }) }
	return advance, func() image.Image {
		replay.Paint(shown, nil)
		return renderer.Draw(shown, view, draw.Style{Palette: draw.Light(), Scale: 1, TextSize: 12})
	}
}

func newRenderer() *scene.Renderer {
	return must(scene.NewRenderer(scene.Fonts{
		scene.Regular: theme.TextFont().Content(), scene.Bold: theme.TextBoldFont().Content(),
	}))
}

// cpu includes OpenGL, which under Xvfb is done in software, in this process.
func cpu() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
