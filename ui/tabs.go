package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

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
	icon       fyne.Resource
	extensions []string                            // of the files that the tab opens
	reads      func(name string, head []byte) bool // settles an extension that two tabs share
	newTab     func(*desk.Desk) desk.Tab
}

func labs() []lab {
	return []lab{{
		name: "network", command: "net", title: "Network", icon: theme.ComputerIcon(),
		extensions: format.Extensions(), reads: readsAsNetwork,
		newTab: func(d *desk.Desk) desk.Tab { return network.New(d) },
	}, {
		name: "files", command: "dna", title: "Files", icon: theme.FolderIcon(),
		newTab: func(d *desk.Desk) desk.Tab { return files.New(d) },
	}, {
		name: "requests", command: "http", title: "Requests", icon: theme.MailSendIcon(),
		extensions: []string{".har"},
		newTab:     func(d *desk.Desk) desk.Tab { return requests.New(d) },
	}, {
		name: "queue", command: "queue", title: "Queue", icon: theme.ListIcon(),
		extensions: []string{".log", ".csv", ".tsv", ".txt", ".gz"}, reads: readsAsTrace,
		newTab: func(d *desk.Desk) desk.Tab { return queue.New(d) },
	}}
}
