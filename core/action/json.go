package action

import (
	"bytes"
	"encoding/json"
	"io"
)

// Streamed is a [Result] so large that it writes its own JSON, as one object
// and a newline. encoding/json would hold all of it in memory, and scan it again.
type Streamed interface {
	WriteJSON(w io.Writer) error
}

// WriteJSON writes a result as one line of JSON.
func WriteJSON(w io.Writer, result Result) error {
	if streamed, ok := result.(Streamed); ok {
		return streamed.WriteJSON(w)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// JSON returns what [WriteJSON] writes.
func JSON(result Result) ([]byte, error) {
	var document bytes.Buffer
	err := WriteJSON(&document, result)
	return document.Bytes(), err
}
