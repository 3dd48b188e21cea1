package builtins

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/big"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/jmath"
)

var mathModule = &bind.Module{
	Name: "math",
	Doc:  "Arithmetic that gives the same bits on every CPU, and Java's fixed-width numbers.",
	Members: func() []bind.Member {
		x := bind.Arg("x", "a number")
		return []bind.Member{
			&bind.Const{Name: "e", Doc: "The base of natural logarithms.", Is: starlark.Float(math.E)},
			&bind.Const{Name: "inf", Doc: "Positive infinity.", Is: starlark.Float(math.Inf(1))},
			&bind.Const{Name: "nan", Doc: "Not a number, with Java's bits.", Is: starlark.Float(math.Float64frombits(0x7ff8 << 48))},
			&bind.Const{Name: "pi", Doc: "Half a turn, in radians.", Is: starlark.Float(math.Pi)},
			floatFunc("sin", "Returns the sine of x radians.", jmath.Sin),
			floatFunc("cos", "Returns the cosine of x radians.", jmath.Cos),
			floatFunc("log", "Returns the natural logarithm of x.", jmath.Log),
			floatFunc("exp", "Returns e to the power x.", jmath.Exp),
			floatFunc("sqrt", "Returns the square root of x.", math.Sqrt),
			floatFunc("table_sin", "Returns the sine of x radians from the game's table of 65,536 floats.", jmath.TableSin),
			floatFunc("table_cos", "Returns the cosine of x radians from the game's table.", jmath.TableCos),
			floatFunc("f32", "Returns x rounded to a Java float.", func(x float64) float32 { return float32(x) }),
			&bind.Func{Name: "pow", Doc: "Returns x to the power y, as a float.", Params: []bind.Param{x, bind.Arg("y", "the exponent")}, Do: mathPow},
			wholeFunc("floor", "Returns the greatest int that is at most x.", math.Floor),
			wholeFunc("ceil", "Returns the least int that is at least x.", math.Ceil),
			&bind.Func{
				Name: "fnv1a", Doc: "Returns the 64-bit FNV-1a hash of text, unsigned, to compare with another program's.",
				Params: []bind.Param{bind.Arg("text", "a string, which is hashed as UTF-8")}, Do: mathFNV,
			},
			castFunc("i32", "int", func(n int64) int32 { return int32(n) }, jmath.Int[float64]),
			castFunc("i64", "long", func(n int64) int64 { return n }, jmath.Long[float64]),
			unaryFunc("f32_bits", "Returns the 32 bits of x as a Java float, unsigned.", func(x float32) (starlark.Value, error) {
				return bind.Int(math.Float32bits(x)), nil
			}),
			unaryFunc("f64_bits", "Returns the 64 bits of x as a Java double, unsigned. They tell 0.0 from -0.0.", func(x float64) (starlark.Value, error) {
				return starlark.MakeUint64(math.Float64bits(x)), nil
			}),
			unaryFunc("f32_from_bits", "Returns the Java float whose bits are the low 32 of x.", func(x lowBits) (starlark.Value, error) {
				return starlark.Float(math.Float32frombits(uint32(x))), nil
			}),
			unaryFunc("f64_from_bits", "Returns the Java double whose bits are the low 64 of x.", func(x lowBits) (starlark.Value, error) {
				return starlark.Float(math.Float64frombits(uint64(x))), nil
			}),
		}
	},
}

// unaryFunc declares a function of one number, which it converts to T.
func unaryFunc[T any](name, doc string, fn func(T) (starlark.Value, error)) *bind.Func {
	return &bind.Func{Name: name, Doc: doc, Params: []bind.Param{bind.Arg("x", "a number")}, Do: func(c *bind.Call) (starlark.Value, error) {
		var x T
		if err := c.Unpack(&x); err != nil {
			return nil, err
		}
		return fn(x)
	}}
}

func floatFunc[F jmath.Float](name, doc string, fn func(float64) F) *bind.Func {
	return unaryFunc(name, doc, func(x float64) (starlark.Value, error) { return starlark.Float(fn(x)), nil })
}

func wholeFunc(name, doc string, round func(float64) float64) *bind.Func {
	return unaryFunc(name, doc, func(x starlark.Value) (starlark.Value, error) { return roundWith(round, x) })
}

// roundWith rounds a float to an int, and leaves an int of any size exact.
func roundWith(round func(float64) float64, x starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case starlark.Int:
		return x, nil
	case starlark.Float:
		return starlark.NumberToInt(starlark.Float(round(float64(x))))
	}
	return nil, fmt.Errorf("got %s, want float or int", x.Type())
}

func castFunc[I int32 | int64](name, javaType string, fromInt func(int64) I, fromFloat func(float64) I) *bind.Func {
	doc := "Returns x cast to a Java " + javaType + ". An int wraps around; a float is cut toward zero and saturates, and NaN gives 0."
	return unaryFunc(name, doc, func(x starlark.Value) (starlark.Value, error) {
		if f, ok := x.(starlark.Float); ok {
			return bind.Int(fromFloat(float64(f))), nil
		}
		var bits lowBits
		err := bits.Unpack(x)
		return bind.Int(fromInt(int64(bits))), err
	})
}

// lowBits is the low 64 bits of an int of any size, in two's complement.
type lowBits uint64

func (b *lowBits) Unpack(value starlark.Value) error {
	n, ok := value.(starlark.Int)
	if !ok {
		return errors.New("got " + value.Type() + ", want int")
	}
	*b = lowBits(new(big.Int).And(n.BigInt(), new(big.Int).SetUint64(math.MaxUint64)).Uint64())
	return nil
}

func mathPow(c *bind.Call) (starlark.Value, error) {
	var x, y float64
	if err := c.Unpack(&x, &y); err != nil {
		return nil, err
	}
	return starlark.Float(jmath.Pow(x, y)), nil
}

func mathFNV(c *bind.Call) (starlark.Value, error) {
	var text string
	err := c.Unpack(&text)
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return starlark.MakeUint64(hash.Sum64()), err
}
