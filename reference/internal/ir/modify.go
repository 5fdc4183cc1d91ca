package ir

import "slices"

// pairModifications finds read-modify-write pairs: a load and a later store to the same place, with no control
// flow or synchronization between them. The race detector then checks the store alone, which halves its work
// on a programmable blend.
func (p *Program) pairModifications() {
	var loads []Instr // since the last instruction that ends such a stretch
	for _, in := range p.Body {
		switch in.Op {
		case Load, LoadTexel:
			loads = append(loads[max(len(loads)-maxPendingLoads, 0):], in)
		case Store, StoreTexel:
			i := slices.IndexFunc(loads, func(load Instr) bool {
				return load.Site.Space == in.Site.Space && load.Site.Coherent == in.Site.Coherent &&
					slices.Equal(load.Args[:2], in.Args[:2]) && slices.Equal(load.Site.Offsets, in.Site.Offsets)
			})
			if i >= 0 {
				in.Site.Loaded, loads[i].Site.IsStoredBack = loads[i].Site, true
			}
		case Set, SetAt, Bounds, Defined, Agree, NoteNaN:
		default:
			if in.Op.hasEffect() {
				loads = nil
			}
		}
	}
}

const maxPendingLoads = 16
