package rules

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// readConditions reads one key of a rule. A table of headers, cookies or columns
// is a condition for each name in it.
func readConditions(name string, value any, paths *pathReader) ([]condition, error) {
	var c condition
	var err error
	switch name {
	case "method":
		c.subject = method
		c.exact, err = readSet(value, readMethod)
	case "key":
		c.subject = key
		c.exact, err = readSet(value, asWritten)
	case "port":
		c.subject = port
		c.ports, err = readEach(value, readPort)
	case "client":
		c.subject = client
		c.ranges, err = readRanges(value)
	case "destination":
		c.subject = destination
		c.ranges, err = readRanges(value)
	case "path":
		c, err = paths.read(value)
	case "header":
		return readNamed(header, value)
	case "cookie":
		return readNamed(cookie, value)
	case "column":
		return readNamed(column, value)
	case "proxies":
		err = errors.New("belongs at the top of the file, before the first table")
	default:
		err = unknown("name, level, reserve, method, path, client, key, cookie, header, destination, port and column")
	}
	return []condition{c}, err
}

func readNamed(s subject, value any) ([]condition, error) {
	named, _ := value.(table)
	if len(named) == 0 {
		return nil, errors.New(`must give a name and a value, as in {name = "value"}`)
	}
	var conditions []condition
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if s != column && !httpguts.ValidHeaderFieldName(name) {
			return nil, fmt.Errorf("%q cannot be the name of one", name)
		}
		c, read := condition{subject: s, name: name}, asWritten
		if s == header {
			if c.name = http.CanonicalHeaderKey(name); c.name == "Host" {
				read = func(host string) (string, error) { return strings.ToLower(host), nil }
			}
		}
		var err error
		if c.exact, err = readSet(named[name], read); err != nil {
			return nil, fmt.Errorf("%q %w", name, err)
		}
		conditions = append(conditions, c)
	}
	return conditions, nil
}

func readMethod(text string) (string, error) {
	name := strings.ToUpper(text)
	if strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-_") != "" {
		return "", fmt.Errorf(`%q is not a method; write several as ["GET", "HEAD"]`, text)
	}
	return name, nil
}

func readPort(text string) (uint16, error) {
	number, err := strconv.ParseUint(text, 10, 16)
	if err != nil || number == 0 {
		return 0, fmt.Errorf("%q is not a port from 1 to 65535", text)
	}
	return uint16(number), nil
}

func readRanges(value any) (ranges, error) {
	prefixes, err := readEach(value, readRange)
	return newRanges(prefixes), err
}

func readRange(text string) (netip.Prefix, error) {
	prefix, err := netip.ParsePrefix(text)
	if address, notBare := netip.ParseAddr(text); notBare == nil {
		prefix, err = address.Prefix(address.BitLen())
	}
	if address := prefix.Addr(); address.Is4In6() {
		prefix = netip.PrefixFrom(address.Unmap(), prefix.Bits()-96)
	}
	if err != nil || !prefix.IsValid() {
		return prefix, fmt.Errorf(`%q is not an address or a range such as "198.18.0.0/24"`, text)
	}
	return prefix, nil
}

func readNumber(value any, highest float64) (float64, error) {
	number := math.NaN()
	switch value := value.(type) {
	case int64:
		number = float64(value)
	case float64:
		number = value
	}
	if number >= 0 && number <= highest {
		return number, nil
	}
	return 0, fmt.Errorf("must be a number from 0 to %.0f, with no quotes", highest)
}

func readReserve(value any) (int, error) {
	workers, whole := value.(int64)
	if !whole || workers < 0 || workers > MaxReserve {
		return 0, fmt.Errorf("must be a whole number of workers from 0 to %d, with no quotes", MaxReserve)
	}
	return int(workers), nil
}

func asWritten(text string) (string, error) { return text, nil }

func readSet(value any, read func(string) (string, error)) (map[string]bool, error) {
	members, err := readEach(value, read)
	set := make(map[string]bool, len(members))
	for _, member := range members {
		set[member] = true
	}
	return set, err
}

// readEach reads one value or a list of them. None may be empty, since that
// would match the requests that lack the thing altogether.
func readEach[T any](value any, read func(string) (T, error)) ([]T, error) {
	var values []T
	for _, item := range items(value) {
		text, _ := item.(string)
		if number, ok := item.(int64); ok {
			text = strconv.FormatInt(number, 10)
		}
		if text = strings.TrimSpace(text); text == "" {
			return nil, errors.New("must be text in quotes or a list of such, and not empty")
		}
		one, err := read(text)
		if err != nil {
			return nil, err
		}
		values = append(values, one)
	}
	if len(values) == 0 {
		return nil, errors.New("lists nothing")
	}
	return values, nil
}

// items returns the members of a list. Any other value is a list of one.
func items(value any) []any {
	switch value := value.(type) {
	case []any:
		return value
	case []table:
		list := make([]any, len(value))
		for i, member := range value {
			list[i] = member
		}
		return list
	}
	return []any{value}
}
