// Package httpcmd holds the actions of the Requests lab: the http commands, and
// serve. Start at [Send], which signs a request, and [Replay], which sends its
// bytes again.
package httpcmd

// Commands are the subcommands of http.
type Commands struct {
	Send   Send   `cmd:"" help:"Sign a request and send it."`
	Replay Replay `cmd:"" help:"Send a request of this sitting again, byte for byte."`
	Keygen Keygen `cmd:"" help:"Add a new key to a key set."`
}
