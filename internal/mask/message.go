package mask

import "regexp"

var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?`)

// Message hides what the text of an error from net/http repeats. That package
// puts a request's URL, and whatever it cannot read of an answer, in quotes.
func Message(text string) string { return quoted.ReplaceAllLiteralString(text, Hidden) }

// Error returns an error that wraps cause, and whose text has been through [Message].
func Error(cause error) error { return maskedError{cause} }

type maskedError struct{ cause error }

func (e maskedError) Error() string { return Message(e.cause.Error()) }
func (e maskedError) Unwrap() error { return e.cause }
