package trace

import (
	"fmt"
	"strconv"
	"strings"
)

// A Value is a number or a bool, as its JSON text. A long is in quotes, since
// JavaScript would round it.
type Value string

// String returns the text without quotes.
func (v Value) String() string { return strings.Trim(string(v), `"`) }

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) { return []byte(v), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if _, isNumber := Value(data).number(64); !isNumber {
		return fmt.Errorf("got the value %.40s, want a number or a bool", data)
	}
	*v = Value(data)
	return nil
}

// number reads v as a float of so many bits. A bool is 0 or 1.
func (v Value) number(bits int) (float64, bool) {
	switch v {
	case "false":
		return 0, true
	case "true":
		return 1, true
	}
	x, err := strconv.ParseFloat(v.String(), bits)
	return x, err == nil
}

// sameValue compares what two nodes of one name hold, however each was printed.
func sameValue(name string, a, b Value) bool {
	bits := 64
	switch name {
	case "next_long":
		return a.String() == b.String()
	case "next_float":
		bits = 32
	}
	x, _ := a.number(bits)
	y, _ := b.number(bits)
	return x == y
}
