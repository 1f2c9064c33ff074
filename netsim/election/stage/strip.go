package stage

import (
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// Strip is the row of phases. Before an election it has only its Rules.
type Strip struct {
	Rules election.Rules
	// Phase is the present one if the election has Begun, and the last that it reached if it is Over.
	Phase       sim.Phase
	Begun, Over bool
}

// Strip returns the row of phases at the present moment.
func (r *Replay) Strip() Strip {
	now := r.stretchAt(r.sim.Now())
	return Strip{Rules: r.config.Rules, Phase: now.phase, Begun: true, Over: now.over}
}

// Phases lists those that the rules have.
func (s Strip) Phases() []sim.Phase {
	if s.Rules != election.Hardened {
		return []sim.Phase{sim.Meeting, sim.WorkingOutRoles, sim.Voting}
	}
	return []sim.Phase{sim.Meeting, sim.WorkingOutRoles, sim.Claiming, sim.Voting, sim.Gathering, sim.HandingOver}
}

// Scene draws the present phase solid, those before it tinted, and those to come in outline.
// The text shrinks if the row would not fit.
func (s Strip) Scene(size draw.Point, style draw.Style) scene.Scene {
	return scene.Scene{Size: size, Background: style.Background, Draw: func(c *scene.Canvas) {
		const gap, padding = 6, 1.8 // the second in ems
		font, bold := scene.Font{Size: 1}, scene.Font{Size: 1, Style: scene.Bold}
		ems := func(p sim.Phase) float64 { return c.Width(p.String(), bold) + padding }
		phases, total := s.Phases(), 0.0
		for _, p := range phases {
			total += ems(p)
		}
		font.Size = min(style.TextSize, (size.X-gap*float64(len(phases)+1))/total)
		if font.Size <= 0 {
			return
		}
		left, height := float64(gap), min(size.Y-4, 2*font.Size)
		for _, p := range phases {
			box := scene.Between(scene.Pt(left, size.Y-1-height), scene.Pt(left+ems(p)*font.Size, size.Y-1))
			s.drawPhase(c, p, scene.Box{Rect: box, Radius: height / 2}, font, style.Palette)
			left = box.Max.X + gap
		}
	}}
}

func (s Strip) drawPhase(c *scene.Canvas, p sim.Phase, box scene.Box, font scene.Font, palette draw.Palette) {
	// The strip keeps to greys, since every hue on the stage stands for a candidate.
	ink := palette.Text
	switch {
	case !s.Begun || p > s.Phase:
		ink = palette.Faint
		c.Stroke(box, scene.Pen{Colour: palette.Link, Width: 1, Dash: 3})
	case p < s.Phase || s.Over:
		c.Fill(box, scene.Mix(palette.Background, palette.Link, 0.3))
	default:
		ink, font.Style = palette.Background, scene.Bold
		c.Fill(box, palette.Text)
	}
	middle := box.Min.Toward(box.Max, 0.5)
	c.Write(scene.Text{String: p.String(), At: middle, Align: scene.Centre, Font: font, Colour: ink})
}
