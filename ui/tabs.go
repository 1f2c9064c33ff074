package ui

import (
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/files"
	"github.com/trustbench/trustbench/ui/network"
	"github.com/trustbench/trustbench/ui/queue"
	"github.com/trustbench/trustbench/ui/requests"
)

// lab describes one tab.
type lab struct {
	name       string // as a scenario's lab
	command    string // the first word of its commands
	title      string
	question   string                              // what the lab is for
	extensions []string                            // of the files that the tab opens
	reads      func(name string, head []byte) bool // settles an extension that two tabs share
	newTab     func(*desk.Desk) desk.Tab
}

func labs() []lab {
	return []lab{{
		name: "network", command: "net", title: "Network",
		question:   "Which node should lead, and can a captured node steal the election?",
		extensions: format.Extensions(), reads: readsAsNetwork,
		newTab: func(d *desk.Desk) desk.Tab { return network.New(d) },
	}, {
		name: "files", command: "dna", title: "Files",
		question: "Are these files intact, where did they come from, and who vouches for that?",
		newTab:   func(d *desk.Desk) desk.Tab { return files.New(d) },
	}, {
		name: "requests", command: "http", title: "Requests",
		question:   "Can this request be sent twice?",
		extensions: []string{".har"},
		newTab:     func(d *desk.Desk) desk.Tab { return requests.New(d) },
	}, {
		name: "queue", command: "queue", title: "Queue",
		question:   "Under overload, who gets served?",
		extensions: []string{".log", ".csv", ".tsv", ".txt", ".gz", ".json", ".jsonl", ".ndjson"}, reads: readsAsTrace,
		newTab: func(d *desk.Desk) desk.Tab { return queue.New(d) },
	}}
}
