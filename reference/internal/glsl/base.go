package glsl

import "fmt"

// A Base is the type of a component.
type Base uint8

// The component types. The reference runs the first four, and scalars of the next two.
const (
	Bool Base = iota
	Int
	Uint
	Float
	Int64
	Uint64
	Double
	Int8
	Uint8
	Int16
	Uint16
	Float16
)

// bases describes each component type. An alias is a second name that says its size.
var bases = [...]struct {
	scalar, prefix     string
	alias, aliasPrefix string
	bits               int
}{
	Bool:    {"bool", "b", "", "", 32},
	Int:     {"int", "i", "int32_t", "i32", 32},
	Uint:    {"uint", "u", "uint32_t", "u32", 32},
	Float:   {"float", "", "float32_t", "f32", 32},
	Int64:   {"int64_t", "i64", "", "", 64},
	Uint64:  {"uint64_t", "u64", "", "", 64},
	Double:  {"double", "d", "float64_t", "f64", 64},
	Int8:    {"int8_t", "i8", "", "", 8},
	Uint8:   {"uint8_t", "u8", "", "", 8},
	Int16:   {"int16_t", "i16", "", "", 16},
	Uint16:  {"uint16_t", "u16", "", "", 16},
	Float16: {"float16_t", "f16", "", "", 16},
}

// IsReal reports whether the base is a floating-point number of any size.
func (b Base) IsReal() bool { return b == Float || b == Double || b == Float16 }

// IsInteger reports whether the base is a signed or unsigned integer.
func (b Base) IsInteger() bool { return b != Bool && !b.IsReal() }

// IsSigned reports whether the base is a signed integer.
func (b Base) IsSigned() bool { return b == Int || b == Int64 || b == Int8 || b == Int16 }

// Bits returns the size of a component in memory.
func (b Base) Bits() int { return bases[b].bits }

// IsWide reports whether a component takes two words.
func (b Base) IsWide() bool { return b.Bits() == 64 }

// IsNarrow reports whether a component has 8 or 16 bits. A [Layout] gives such a component a whole word, so it
// is wrong for any block that holds one.
func (b Base) IsNarrow() bool { return b.Bits() < 32 }

// Words returns the words that hold a component: 1 or 2.
func (b Base) Words() int { return (b.Bits() + 31) / 32 }

// numerics holds the types by base, columns and rows.
var numerics = func() (types [len(bases)][5][5]*Type) {
	for i, names := range bases {
		add := func(name string, columns, rows int) {
			types[i][columns][rows] = &Type{Kind: Numeric, Name: name, Base: Base(i), Columns: columns, Rows: rows}
		}
		add(names.scalar, 1, 1)
		for rows := 2; rows <= 4; rows++ {
			add(fmt.Sprint(names.prefix, "vec", rows), 1, rows)
			if !Base(i).IsReal() {
				continue
			}
			for columns := 2; columns <= 4; columns++ {
				add(fmt.Sprintf("%smat%dx%d", names.prefix, columns, rows), columns, rows)
			}
			types[i][rows][rows].Name = fmt.Sprint(names.prefix, "mat", rows)
		}
	}
	return types
}()

// numericKeywords returns the scalars, vectors and matrices by each of their names.
func numericKeywords() map[string]*Type {
	types := map[string]*Type{}
	for i, names := range bases {
		add := func(scalar, prefix string) {
			types[scalar] = numerics[i][1][1]
			for rows := 2; rows <= 4; rows++ {
				types[fmt.Sprint(prefix, "vec", rows)] = numerics[i][1][rows]
				for columns := 2; columns <= 4 && Base(i).IsReal(); columns++ {
					types[fmt.Sprintf("%smat%dx%d", prefix, columns, rows)] = numerics[i][columns][rows]
					types[fmt.Sprint(prefix, "mat", rows)] = numerics[i][rows][rows]
				}
			}
		}
		add(names.scalar, names.prefix)
		if names.alias != "" {
			add(names.alias, names.aliasPrefix)
		}
	}
	return types
}
