package requests

import (
	"net/http"

	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/widgets"
)

// An example is a request that the demo bank understands.
type example struct {
	title string
	draft history.Draft
}

func transferDraft() history.Draft {
	return history.Draft{Method: http.MethodPost, URL: "/transfer", Body: bank.ExampleTransfer}
}

func getDraft(path string) history.Draft { return history.Draft{Method: http.MethodGet, URL: path} }

func examples() []example {
	back := transferDraft()
	back.Body = `{"from": "savings", "to": "checking", "amount": 10}`
	return []example{
		{"Move 10 to savings", transferDraft()},
		{"Move 10 back", back},
		{"Read the accounts", getDraft("/accounts")},
		{"Read the statement", getDraft("/statement")},
		{"Ping", getDraft("/ping")},
	}
}

// newSourceMenu offers the examples, and two ways to bring a request of one's own.
// No option stays selected, since the request may be edited afterwards.
func newSourceMenu(use func(history.Draft), paste, browse func()) *widgets.Select {
	menu := widgets.NewSelect(nil, nil)
	var actions []func()
	add := func(title string, act func()) {
		menu.Options, actions = append(menu.Options, title), append(actions, act)
	}
	for _, e := range examples() {
		add(e.title, func() { use(e.draft) })
	}
	add("Paste a curl command", paste)
	add("Open a HAR file…", browse)
	menu.OnChanged = func(string) {
		if chosen := menu.SelectedIndex(); chosen >= 0 {
			menu.ClearSelected()
			actions[chosen]()
		}
	}
	return menu
}
