package requests

import (
	"encoding/json"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/mask"
)

const (
	methodPref = "requests.method"
	pathPref   = "requests.path"
	bodyPref   = "requests.body"
	keyPref    = "requests.key"
)

// A draftSlot names one remembered request. It ends the keys of its preferences.
type draftSlot string

const (
	consoleDraft draftSlot = ""
	loadDraft    draftSlot = ".load"
)

// recall returns the remembered request, or else first.
func (s draftSlot) recall(prefs fyne.Preferences, first history.Draft) history.Draft {
	return history.Draft{
		Method: prefs.StringWithFallback(methodPref+string(s), first.Method),
		URL:    prefs.StringWithFallback(pathPref+string(s), first.URL),
		Body:   prefs.StringWithFallback(bodyPref+string(s), first.Body),
		KeyID:  prefs.String(keyPref + string(s)),
	}
}

// remember keeps a request to the demo bank for the next start. Preferences are
// not private, so they get no header, and nothing that the bank has no use for.
func (s draftSlot) remember(prefs fyne.Preferences, draft history.Draft) {
	prefs.SetString(keyPref+string(s), draft.KeyID)
	plainPath := draft.ForEmbedded() && mask.Foreign.URL(draft.URL) == draft.URL
	if plainPath && (draft.Body == "" || isTransfer(draft.Body)) {
		prefs.SetString(methodPref+string(s), draft.Method)
		prefs.SetString(pathPref+string(s), draft.URL)
		prefs.SetString(bodyPref+string(s), draft.Body)
	}
}

func isTransfer(body string) bool {
	const longest = 200
	decoder := json.NewDecoder(strings.NewReader(body))
	decoder.DisallowUnknownFields()
	return len(body) <= longest && json.Valid([]byte(body)) && decoder.Decode(new(bank.Transfer)) == nil
}
