// Package widgets holds what two or more tabs share: the graph canvas, charts,
// tables, a result's headline, fields, and the frame that places them.
package widgets
