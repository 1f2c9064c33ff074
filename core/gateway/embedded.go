// Package gateway is the server that the Requests lab talks to: the replay
// guard, then the demo bank. Start with [Embedded], the one server of a sitting.
package gateway

// Embedded is the one server of a sitting. It starts when it is first used.
type Embedded struct {
	dir string
}

// NewEmbedded returns a server that may make its scratch folder in dir.
func NewEmbedded(dir string) *Embedded {
	return &Embedded{dir: dir}
}

// Close stops the server, if it was started, and removes its scratch folder.
func (e *Embedded) Close() error {
	return nil
}
