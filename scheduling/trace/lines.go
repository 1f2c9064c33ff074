package trace

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

const maxLine = 1 << 20

// eachLine hands read the lines that are not empty, and counts those it fails on.
func (c *collector) eachLine(text io.Reader, read func(line string) error) error {
	lines, overlong := bufio.NewScanner(text), false
	lines.Buffer(make([]byte, maxLine), maxLine)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line := cutLine(data, atEOF)
		if advance == 0 && len(data) == maxLine {
			overlong = true
			return len(data) - 1, nil, nil
		}
		return advance, line, nil
	})
	for lines.Scan() {
		c.line++
		var err error
		// A log that was emptied while its server wrote to it begins with NULs.
		if line := string(bytes.Trim(lines.Bytes(), " \t\x00\ufeff")); overlong {
			overlong, err = false, errors.New("the line is over the limit of 1 MiB")
		} else if line != "" {
			err = read(line)
		}
		if err = c.skip(err); err != nil {
			return err
		}
	}
	return lines.Err()
}

// cutLine finds the first line, which ends in LF, CRLF or CR. It advances by 0
// if it needs more data.
func cutLine(data []byte, atEOF bool) (advance int, line []byte) {
	for end, c := range data {
		switch {
		case c > '\r':
		case c == '\r' && end+1 < len(data) && data[end+1] == '\n':
			return end + 2, data[:end]
		case c == '\n', c == '\r' && (end+1 < len(data) || atEOF):
			return end + 1, data[:end]
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data
	}
	return 0, nil
}
