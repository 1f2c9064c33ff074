package widgets

import (
	"reflect"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// front returns what the user can act on: the dialog in front, or else the window's content.
func front(window fyne.Canvas) fyne.CanvasObject {
	overlay := window.Overlays().Top()
	if overlay == nil {
		return window.Content()
	}
	// Fyne wraps a dialog in a type that it does not export.
	if content := reflect.ValueOf(overlay).Elem().FieldByName("Content"); content.IsValid() {
		return content.Interface().(fyne.CanvasObject)
	}
	return overlay
}

// parts returns what a container holds, and nothing for a control.
func parts(o fyne.CanvasObject) (inside []fyne.CanvasObject) {
	switch o := o.(type) {
	case *fyne.Container:
		return o.Objects
	case *container.Split:
		return append(inside, o.Leading, o.Trailing)
	case *container.Scroll:
		return append(inside, o.Content)
	case *widget.PopUp:
		return append(inside, o.Content)
	case *widget.Form:
		for _, item := range o.Items {
			inside = append(inside, item.Widget)
		}
	}
	return inside
}

// visibleIn returns an object and all that can be seen of its parts, in the order of the Tab key.
func visibleIn(o fyne.CanvasObject) (all []fyne.CanvasObject) {
	if o == nil || !o.Visible() {
		return nil
	}
	all = append(all, o)
	for _, part := range parts(o) {
		all = append(all, visibleIn(part)...)
	}
	return all
}

// pathTo returns an object and the containers around it, innermost first, or nil if root does not hold it.
func pathTo(root, target fyne.CanvasObject) []fyne.CanvasObject {
	if root == target {
		return []fyne.CanvasObject{root}
	}
	for _, part := range parts(root) {
		if path := pathTo(part, target); path != nil {
			return append(path, root)
		}
	}
	return nil
}

// TableIn returns the first table that can be seen in an object, or nil.
func TableIn(o fyne.CanvasObject) *Table {
	for _, part := range visibleIn(o) {
		if table, ok := part.(*Table); ok {
			return table
		}
	}
	return nil
}
