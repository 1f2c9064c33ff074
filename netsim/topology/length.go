package topology

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Length is a distance with its unit, written as 300m, 5km or a bare number.
// The zero Length stands for none given.
type Length struct {
	Value float64
	// Metres says that Value is measured along the [Globe]. Otherwise it is in the units
	// of the positions, which on the Globe are degrees, taken as if on a plane.
	Metres bool
}

// ParseLength reads 300m, 5km or a bare number, none of them below 0.
func ParseLength(text string) (Length, error) {
	number, metres := strings.CutSuffix(strings.ToLower(strings.TrimSpace(text)), "m")
	scale := 1.0
	if short, kilo := strings.CutSuffix(number, "k"); kilo && metres {
		number, scale = short, 1000
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if value *= scale; err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return Length{}, fmt.Errorf("%.40q is not a length such as 300m, 5km or 2.5", text)
	}
	if value < 0 {
		return Length{}, fmt.Errorf("the length is %.40s, and must be above 0", text)
	}
	return Length{Value: value, Metres: metres && value > 0}, nil
}

// String returns l exactly, as [ParseLength] reads it.
func (l Length) String() string {
	value, unit := l.Value, ""
	switch {
	case l.Metres && value >= 1000 && math.Mod(value, 500) == 0:
		value, unit = value/1000, "km"
	case l.Metres:
		unit = "m"
	}
	if value < 1e-6 || value > maxCoordinate {
		return strconv.FormatFloat(value, 'g', -1, 64) + unit
	}
	return strconv.FormatFloat(value, 'f', -1, 64) + unit
}

// Rounded returns l for a reader, to about three figures: 300 m, 4.73 km, 16,882 km or 2.5.
func (l Length) Rounded() string {
	value, unit := l.Value, ""
	switch {
	case l.Metres && value >= 999.5:
		value, unit = value/1000, " km"
	case l.Metres:
		unit = " m"
	}
	if value < 100 {
		return strconv.FormatFloat(value, 'g', 3, 64) + unit
	}
	return humanize.Commaf(math.RoundToEven(value)) + unit
}

// MarshalText is [Length.String].
func (l Length) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText is [ParseLength].
func (l *Length) UnmarshalText(text []byte) error {
	parsed, err := ParseLength(string(text))
	if err == nil {
		*l = parsed
	}
	return err
}

// Reaches reports whether two positions are at most l apart. See [Surface.Check] for where l makes sense.
func (l Length) Reaches(p, q Point) bool {
	if l.Metres {
		return Globe.Distance(p, q) <= l.Value*slack
	}
	return Plane.Distance(p, q) <= l.Value*slack
}
