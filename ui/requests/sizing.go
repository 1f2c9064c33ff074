package requests

import (
	"errors"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

const aboutSizing = "The window must be long enough for a request to arrive, " +
	"and short enough for the cache to hold a key for every request within it."

// sizingPage is the paper's calculator for the window.
type sizingPage struct {
	*page
	size     httpcmd.Size
	keyBytes int64 // 0 for the paper's figure, or what Redis measures
	stage    *fyne.Container
}

// newSizingPage opens on the paper's own figures.
func newSizingPage(d *desk.Desk) *sizingPage {
	const mebibyte, gibibyte = 1 << 20, 1 << 30
	p := &sizingPage{size: httpcmd.Size{Memory: 32 * gibibyte, Rate: 50_000}}
	p.page = newPage(d, "Sizing", "Press Calculate to see how long a window this cache can afford.",
		newButton(d, "Calculate", "Work out the shortest and the longest window.", p.start))

	sizes := form.Kind[httpcmd.ByteSize]{Parse: httpcmd.ParseByteSize, Format: httpcmd.ByteSize.String}
	memory := form.Slider(p.form, "Memory", &p.size.Memory, sizes, 16*mebibyte, 64*mebibyte, 128*mebibyte,
		256*mebibyte, 512*mebibyte, gibibyte, 4*gibibyte, 16*gibibyte, 32*gibibyte, 64*gibibyte).Remembered()
	memory.Check(func() error {
		if p.size.Memory == 0 {
			return errors.New("give a size above 0")
		}
		return nil
	})
	rate := form.Slider(p.form, "Requests/s", &p.size.Rate, form.Number(httpcmd.MinRate, httpcmd.MaxRate),
		100, 1000, 10_000, 50_000, 100_000, 200_000, 500_000).Remembered()
	keyBytes := form.Entry(p.form, "Bytes a key", &p.keyBytes,
		form.Optional(form.Whole[int64](1, math.MaxInt64)).Like("128, or as measured")).Remembered()
	p.Inspector = frame.Inspector(frame.Section("Cache", memory.Row, keyBytes.Row), frame.Section("Traffic", rate.Row))
	if !d.InLesson() { // which cannot reach Redis
		redis := addRedis(p.form, "Redis", &p.size.Redis).Hint("Measure the bytes of a key there.")
		p.Inspector = frame.Inspector(p.Inspector, frame.NewMore(redis.Row).Content)
	}

	p.stage = container.NewStack(frame.Intro(aboutSizing, "Describe the cache and the traffic, and press Calculate."))
	p.Stage, p.Drawer = margin(p.stage), frame.NewDrawer()
	return p
}

func (p *sizingPage) start() {
	size := p.size
	size.Redis, size.Bytes = strings.TrimSpace(size.Redis), nil
	if p.keyBytes != 0 {
		size.Bytes = new(p.keyBytes)
	}
	run(p.page, &size, p.show, nil)
}

func (p *sizingPage) set(made *httpcmd.Size) {
	p.size, p.keyBytes = *made, 0
	if made.Bytes != nil {
		p.keyBytes = *made.Bytes
	}
	p.form.Show()
}

func (p *sizingPage) show(bounds *httpcmd.WindowBounds) {
	v := bounds.View()
	p.stage.Objects = []fyne.CanvasObject{
		widgets.Between(widgets.Paragraph(aboutSizing), widgets.NewChart(v.Charts[0]), nil),
	}
	p.stage.Refresh()
	p.Drawer.SetPanels(frame.PanelsOf(view.View{Tables: v.Tables})...)
}
