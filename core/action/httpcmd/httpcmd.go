// Package httpcmd holds the actions of the Requests lab: the http commands, and
// serve. Start at [Send], which signs a request, and [Replay], which sends its
// bytes again.
package httpcmd

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/mask"
)

// Commands are the subcommands of http.
type Commands struct {
	Send    Send        `cmd:"" help:"Sign a request and send it."`
	Replay  Replay      `cmd:"" help:"Send a stored request again, byte for byte or edited."`
	History History     `cmd:"" help:"List, show or clear the stored requests."`
	Import  Import      `cmd:"" help:"Store the requests of a HAR file or a curl command, without sending them."`
	Demo    Demo        `cmd:"" help:"Set up the embedded server for the steps that follow, in a scenario or the window."`
	Size    Size        `cmd:"" help:"Work out the longest window whose keys fit in a cache."`
	Keygen  Keygen      `cmd:"" help:"Add a new key to a key set."`
	Keys    KeyCommands `cmd:"" help:"List, import, publish or revoke keys."`
	Drill   Drill       `cmd:"" help:"Attack demo banks, or your own service, with copied and altered requests."`
	Load    Load        `cmd:"" help:"Measure a server's rate and latency under freshly signed requests."`
}

// serverName names the server of a URL in a title or a basis. It leaves out the
// path and the query, where credentials travel.
func serverName(target string) string {
	target = strings.TrimSpace(target)
	if (history.Draft{URL: target}).ForEmbedded() {
		return "the demo bank"
	}
	parsed, err := url.Parse(target)
	if err != nil || parsed.Host == "" {
		return "your service"
	}
	return mask.Foreign.URL(parsed.Scheme + "://" + parsed.Host)
}

// plainInt is a number that names something, such as a status, and so has no thousands marked.
func plainInt(n int) view.Cell { return view.Number(float64(n), strconv.Itoa(n)) }

// excerpt fits a text into one line of a table. A body may take many megabytes,
// so only the JSON result has all of it.
func excerpt(text string) view.Cell {
	const longest = 200
	start := fmt.Sprintf("%.*s", longest, text)
	if len(start) < len(text) {
		start += "…"
	}
	return view.Text(strings.Join(strings.Fields(start), " "))
}
