package builtins

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
)

// The bounds on a value that becomes a tree. They lie well past the decoder's
// own, and stop a list that contains itself or one shared a billion times.
const (
	maxTreeDepth = 8 * codec.MaxDepth
	maxTreeNodes = 64 * codec.MaxNodes
)

// treeOf turns Starlark data into the tree that the decoder reads. Definitions
// and states are embedded in it as they are.
func treeOf(v starlark.Value) (*jsontree.Node, error) { return new(treeBuilder).build(v, 0) }

type treeBuilder struct{ nodes int }

func (b *treeBuilder) build(v starlark.Value, depth int) (*jsontree.Node, error) {
	if b.nodes++; b.nodes > maxTreeNodes {
		return nil, fmt.Errorf("the value holds more than the limit of %d elements", maxTreeNodes)
	}
	if depth > maxTreeDepth {
		return nil, fmt.Errorf("the value nests deeper than the limit of %d levels, or contains itself", maxTreeDepth)
	}
	switch v := v.(type) {
	case starlark.NoneType:
		return &jsontree.Node{}, nil
	case starlark.Bool:
		return jsontree.NewBool(bool(v)), nil
	case starlark.Int:
		return &jsontree.Node{Kind: jsontree.Number, Text: v.String()}, nil
	case starlark.Float:
		if math.IsNaN(float64(v)) {
			return nil, errors.New("got nan, want a number")
		}
		return jsontree.NewFloat(float64(v), 64), nil
	case starlark.String:
		return jsontree.NewString(string(v)), nil
	case definition:
		return jsontree.Embed(v.def), nil
	case stateValue:
		return jsontree.Embed(v.state), nil
	case *starlark.Dict:
		return b.object(v, depth)
	case starlark.Iterable:
		return b.array(v, depth)
	}
	return nil, fmt.Errorf("got %s, want data, a block state or a definition", bind.Brief(v))
}

func (b *treeBuilder) array(elements starlark.Iterable, depth int) (*jsontree.Node, error) {
	array := jsontree.NewArray()
	for element := range starlark.Elements(elements) {
		item, err := b.build(element, depth+1)
		if err != nil {
			return nil, err
		}
		array.Items = append(array.Items, item)
	}
	return array, nil
}

func (b *treeBuilder) object(dict *starlark.Dict, depth int) (*jsontree.Node, error) {
	object := jsontree.NewObject()
	for key, element := range dict.Entries() {
		name, ok := key.(starlark.String)
		if !ok {
			return nil, fmt.Errorf("got the key %s, want a string", bind.Brief(key))
		}
		value, err := b.build(element, depth+1)
		if err != nil {
			return nil, err
		}
		object.Members = append(object.Members, jsontree.Member{Key: string(name), Value: value})
	}
	return object, nil
}

// valueOf is the reverse of treeOf.
func valueOf(n *jsontree.Node) starlark.Value {
	switch n.Kind {
	case jsontree.Bool:
		return starlark.Bool(n.Text == "true")
	case jsontree.String:
		return starlark.String(n.Text)
	case jsontree.Number:
		if whole, ok := new(big.Int).SetString(n.Text, 10); ok {
			return starlark.MakeBigInt(whole)
		}
		x, _ := strconv.ParseFloat(n.Text, 64) // an overflow is the infinity that it stands for
		return starlark.Float(x)
	case jsontree.Array:
		return bind.List(n.Items, valueOf)
	case jsontree.Object:
		var fields record
		for _, m := range n.Members {
			fields.put(m.Key, valueOf(m.Value))
		}
		return fields.dict()
	}
	switch v := n.Value.(type) {
	case codec.Definition:
		return definition{v}
	case block.State:
		return stateValue{v}
	case geom.Pos:
		return bind.Pos(v)
	case codec.Tuple:
		tuple := make(starlark.Tuple, len(v))
		for i, item := range v {
			tuple[i] = valueOf(item)
		}
		return tuple
	}
	return starlark.None
}

// A record builds a dict whose keys are strings.
type record struct{ entries starlark.Dict }

func (r *record) put(key string, v starlark.Value) *record {
	// SetKey fails only for an unhashable key or a frozen dict.
	_ = r.entries.SetKey(starlark.String(key), v)
	return r
}

func (r *record) dict() *starlark.Dict { return &r.entries }
