package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/trustbench/trustbench/netsim/draw"
)

// Spot is a place on a [Canvas], in the scene's terms.
type Spot struct {
	At    draw.Point
	Node  int  // the node there, or draw.None
	Link  int  // for a click beside any node, the link there; else draw.None
	Shift bool // whether Shift was held when the button went down
}

// Drag follows one drag. It is called at each move, and once more, with done
// set, where the button is released.
type Drag func(to Spot, done bool)

// pointer is what a canvas remembers between events of the mouse.
type pointer struct {
	hovered  int
	shift    bool
	pressed  *fyne.Position // where the button went down, if the driver said
	dragging bool
	drag     Drag // nil while a drag pans
	last     fyne.Position
}

func point(p fyne.Position) draw.Point { return draw.Point{X: float64(p.X), Y: float64(p.Y)} }

func (c *Canvas) spot(p fyne.Position) Spot {
	at := point(p)
	return Spot{At: c.view.ToScene(at), Node: c.view.NodeAt(c.scene, at), Link: draw.None, Shift: c.pointer.shift}
}

// Tapped implements [fyne.Tappable].
func (c *Canvas) Tapped(e *fyne.PointEvent) {
	if c.OnTapped == nil {
		return
	}
	s := c.spot(e.Position)
	if s.Node == draw.None {
		s.Link = c.view.LinkAt(c.scene, point(e.Position))
	}
	c.OnTapped(s)
}

// MouseDown implements [desktop.Mouseable].
func (c *Canvas) MouseDown(e *desktop.MouseEvent) {
	at := e.Position
	c.pointer.pressed, c.pointer.shift = &at, e.Modifier&fyne.KeyModifierShift != 0
	c.Focus()
}

// MouseUp implements [desktop.Mouseable].
func (c *Canvas) MouseUp(*desktop.MouseEvent) { c.pointer.pressed = nil }

// Dragged implements [fyne.Draggable].
func (c *Canvas) Dragged(e *fyne.DragEvent) {
	p := &c.pointer
	if !p.dragging {
		p.dragging, p.drag, p.last = true, nil, e.Position.Subtract(e.Dragged)
		if p.pressed != nil { // a drag is reported only once the pointer has gone some way
			p.last = *p.pressed
		}
		if c.OnDragStarted != nil {
			p.drag = c.OnDragStarted(c.spot(p.last))
		}
	}
	if p.drag != nil {
		p.drag(c.spot(e.Position), false)
	} else {
		c.view.Pan(point(e.Position.Subtract(p.last)))
		c.moved()
	}
	p.last = e.Position
}

// DragEnd implements [fyne.Draggable].
func (c *Canvas) DragEnd() {
	p := &c.pointer
	if p.drag != nil {
		p.drag(c.spot(p.last), true)
	}
	p.dragging, p.drag, p.pressed = false, nil, nil
}

// Scrolled implements [fyne.Scrollable]: the wheel zooms about the pointer.
func (c *Canvas) Scrolled(e *fyne.ScrollEvent) {
	const doubling = 90 // the scroll distance that doubles the zoom
	c.view.ZoomAt(point(e.Position), math.Exp2(max(-1, min(1, float64(e.Scrolled.DY)/doubling))))
	c.moved()
}

// MouseIn implements [desktop.Hoverable].
func (c *Canvas) MouseIn(e *desktop.MouseEvent) { c.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable].
func (c *Canvas) MouseMoved(e *desktop.MouseEvent) {
	c.hover(c.view.NodeAt(c.scene, point(e.Position)))
}

// MouseOut implements [desktop.Hoverable].
func (c *Canvas) MouseOut() { c.hover(draw.None) }

func (c *Canvas) hover(node int) {
	if node == c.pointer.hovered {
		return
	}
	c.pointer.hovered = node
	if c.OnHovered != nil {
		c.OnHovered(node)
	}
}

// Cursor implements [desktop.Cursorable]: a hand shows that a node can be clicked.
func (c *Canvas) Cursor() desktop.Cursor {
	if c.pointer.hovered != draw.None {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}
