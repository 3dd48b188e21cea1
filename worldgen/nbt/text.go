package nbt

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// String returns c as the game's commands write it, with sorted keys:
// {Items:[{count:1b}],id:"minecraft:chest"}.
func (c Compound) String() string { return string(c.appendText(nil)) }

// String returns l as the game's commands write it.
func (l List) String() string { return string(l.appendText(nil)) }

func (n Byte) appendText(text []byte) []byte  { return appendInteger(text, int64(n), "b") }
func (n Short) appendText(text []byte) []byte { return appendInteger(text, int64(n), "s") }
func (n Int) appendText(text []byte) []byte   { return appendInteger(text, int64(n), "") }
func (n Long) appendText(text []byte) []byte  { return appendInteger(text, int64(n), "L") }

func (n Float) appendText(text []byte) []byte {
	return append(strconv.AppendFloat(text, float64(n), 'g', -1, 32), 'f')
}

func (n Double) appendText(text []byte) []byte {
	return append(strconv.AppendFloat(text, float64(n), 'g', -1, 64), 'd')
}

func (s String) appendText(text []byte) []byte { return strconv.AppendQuote(text, string(s)) }

func (a ByteArray) appendText(text []byte) []byte {
	return appendJoined(text, "[B;", a, "]", func(n byte, text []byte) []byte { return Byte(n).appendText(text) })
}

func (a IntArray) appendText(text []byte) []byte {
	return appendJoined(text, "[I;", a, "]", func(n int32, text []byte) []byte { return Int(n).appendText(text) })
}

func (a LongArray) appendText(text []byte) []byte {
	return appendJoined(text, "[L;", a, "]", func(n int64, text []byte) []byte { return Long(n).appendText(text) })
}

func (l List) appendText(text []byte) []byte {
	return appendJoined(text, "[", l.Items, "]", Tag.appendText)
}

func (c Compound) appendText(text []byte) []byte {
	return appendJoined(text, "{", slices.Sorted(maps.Keys(c)), "}", func(key string, text []byte) []byte {
		return c[key].appendText(append(appendKey(text, key), ':'))
	})
}

// bareKeyLetters are those that a key may have without needing quotes.
const bareKeyLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._+-"

func appendKey(text []byte, key string) []byte {
	if key != "" && strings.Trim(key, bareKeyLetters) == "" {
		return append(text, key...)
	}
	return strconv.AppendQuote(text, key)
}

func appendInteger(text []byte, n int64, suffix string) []byte {
	return append(strconv.AppendInt(text, n, 10), suffix...)
}

func appendJoined[T any](text []byte, opening string, items []T, closing string, appendItem func(T, []byte) []byte) []byte {
	text = append(text, opening...)
	for i, item := range items {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendItem(item, text)
	}
	return append(text, closing...)
}
