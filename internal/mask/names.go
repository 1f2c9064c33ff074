package mask

import (
	"regexp"
	"strings"
)

var (
	// secretName matches a name in lower case, with a dash between its words.
	secretName = regexp.MustCompile(`authorization|authentication|cookie|token|secret|passw(or)?d|passphrase|credential|` +
		`(api|access|private|app|auth|license)-?key|sess(ion)?-?id|[cx]srf|assertion|saml-?(response|request)|card-?n(umber|o$)|web-?socket-protocol|` +
		`(^|-)(auth|key|pass|pwd|jwt|otp|sid|session|bearer|pin|cv[cv]2?|appid)($|-\d*$)|^x-auth-|^(sig|code-verifier)$|.-signature$`)
	wordStart = regexp.MustCompile(`([a-z\d])([A-Z])`)
	wordGap   = regexp.MustCompile(`[^a-z\d]+`)
)

// Secret reports whether a header, a parameter or a member of this name holds a credential.
func Secret(name string) bool {
	words := wordGap.ReplaceAllString(strings.ToLower(wordStart.ReplaceAllString(name, "$1-$2")), "-")
	switch words = strings.Trim(words, "-"); words {
	case "idempotency-key", "x-idempotency-key", "sec-websocket-key", "sec-web-socket-key", "www-authenticate", "access-control-allow-credentials":
		return false
	}
	return secretName.MatchString(words)
}
