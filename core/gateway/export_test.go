package gateway

import "time"

// NewEmbeddedWithWindow returns a server that has never had a wider window.
func NewEmbeddedWithWindow(dir string, window time.Duration) *Embedded {
	e := NewEmbedded(dir)
	e.gate.settings.window = window
	return e
}
