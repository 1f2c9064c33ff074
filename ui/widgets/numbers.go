package widgets

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Checking turns a parser into the check of a field.
func Checking[T any](parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		_, err := parse(text)
		return err
	}
}

// ParseDecimal reads a number as it is typed, with a decimal point or comma.
func ParseDecimal(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
}

// ParsePositive reads a finite number above 0.
func ParsePositive(text string) (float64, error) {
	v, err := ParseDecimal(text)
	if err != nil || !(v > 0) || math.IsInf(v, 0) {
		return 0, errors.New("Give a number above 0.")
	}
	return v, nil
}

// ParseWhole reads a whole number from 0.
func ParseWhole(text string) (uint64, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, errors.New("Give a whole number, such as 1.")
	}
	return n, nil
}
