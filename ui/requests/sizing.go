package requests

import (
	"cmp"
	"strconv"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// sizingPage is the paper's calculator for the window. It opens on the paper's own figures.
type sizingPage struct {
	*page
	memory, rate, bytes, redis *widgets.Field
	report                     *report
}

func newSizingPage(d *desk.Desk, show func(command.Outcome)) *sizingPage {
	p := &sizingPage{report: newReport()}
	p.page = newPage(d, "Sizing", "Press Calculate to see how long a window this cache can afford.",
		newButton(d, "Calculate", theme.MediaPlayIcon(), "Work out the shortest and the longest window.", func() {
			p.work("Calculating…", p.command(), show)
		}))
	p.memory, p.rate = p.keptField(memoryPref, "32GiB", checkMemory), p.keptField(ratePref, "50000", checkRate)
	p.bytes = p.keptField(bytesPref, "", optional(checkCount))
	p.bytes.Entry.PlaceHolder = "128, or as measured"
	p.redis = p.field("", func(string) error { return nil })
	p.redis.Entry.PlaceHolder = "None, or" + " " + defaultRedis
	if d.InLesson() {
		p.redis.Entry.PlaceHolder = "A lesson cannot reach Redis"
		p.redis.Entry.Disable()
	}
	p.obstacle = func() error { return cmp.Or(p.memory.Err(), p.rate.Err(), p.bytes.Err(), p.redis.Err()) }
	p.item.Content = p.report.under(
		widgets.Paragraph("The window must be long enough for a request to arrive, and short enough for the cache to hold a key for every request within it."),
		container.NewGridWithColumns(4, captioned("Memory of the cache", p.memory), captioned("Requests a second", p.rate),
			captioned("Bytes a key", p.bytes), captioned("Measure a key in this Redis", p.redis)))
	return p
}

func (p *sizingPage) command() line {
	return line{"http", "size"}.with("memory", p.memory.Text()).with("rate", p.rate.Text()).with("bytes", p.bytes.Text()).with("redis", p.redis.Text())
}

func (p *sizingPage) present(bounds *httpcmd.WindowBounds, made *httpcmd.Size) {
	p.memory.SetText(made.Memory.String())
	p.rate.SetText(strconv.FormatFloat(made.Rate, 'f', -1, 64))
	var bytes string
	if made.Bytes != nil {
		bytes = strconv.FormatInt(*made.Bytes, 10)
	}
	p.bytes.SetText(bytes)
	p.redis.SetText(made.Redis)
	view := bounds.View()
	view.Charts = append(view.Charts, memoryChart(bounds))
	p.report.show(view)
}

// memoryChart shows the keys' memory growing with the window until it meets the cache's.
func memoryChart(bounds *httpcmd.WindowBounds) chart.Chart {
	const mebibyte = 1 << 20
	memory, end := float64(bounds.Memory)/mebibyte, 1.25*max(bounds.Longest, bounds.Shortest)
	sizing := paper.Sizing{KeyBytes: float64(bounds.KeyBytes), Rate: bounds.Rate}
	return chart.Chart{
		X: chart.Axis{Label: "Window (s)"}, Y: chart.Axis{Label: "Memory (MiB)"},
		Series: []chart.Series{
			{Name: "taken by keys", Points: []chart.Point{{}, {X: end, Y: sizing.MemoryFor(end) / mebibyte}}},
			{Name: "in the cache", Style: chart.Dashed, Points: []chart.Point{{Y: memory}, {X: end, Y: memory}}},
		},
	}
}
