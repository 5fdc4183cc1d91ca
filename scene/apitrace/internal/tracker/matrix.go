package tracker

import (
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/legacy"
)

// This file follows the matrix stacks of the compatibility profile.

func (t *Tracker) matrixSlot() slot {
	if t.matrixMode == gl.TEXTURE {
		return slot{gl.TEXTURE, t.activeTexture}
	}
	return slot{target: t.matrixMode}
}

// top returns the matrix on top of a stack.
func (t *Tracker) top(stack slot) *mgl64.Mat4 {
	if t.matrices[stack] == nil {
		t.matrices[stack] = []mgl64.Mat4{mgl64.Ident4()}
	}
	return &t.matrices[stack][len(t.matrices[stack])-1]
}

// oldUniform returns the value of a uniform that stands for a built-in matrix, or nil.
func (t *Tracker) oldUniform(name string) (values []float64) {
	name, isOld := strings.CutPrefix(name, legacy.Prefix)
	kind, variant, isMatrix := strings.Cut(name, "Matrix")
	if !isOld || !isMatrix {
		return nil
	}
	modelView, projection := *t.top(slot{target: gl.MODELVIEW}), *t.top(slot{target: gl.PROJECTION})
	matrices := map[string][]mgl64.Mat4{"ModelView": {modelView}, "Projection": {projection}, "ModelViewProjection": {projection.Mul4(modelView)}}[kind]
	switch kind {
	case "Normal":
		return new(modelView.Mat3().Inv().Transpose())[:]
	case "Texture":
		for unit := range legacy.TextureUnits {
			matrices = append(matrices, *t.top(slot{gl.TEXTURE, unit}))
		}
	}
	for _, m := range matrices {
		if strings.HasPrefix(variant, "Inverse") {
			m = m.Inv()
		}
		if strings.HasSuffix(variant, "Transpose") {
			m = m.Transpose()
		}
		values = append(values, m[:]...)
	}
	return values
}

// onMatrix is for functions that multiply the current matrix by another, or replace it.
func onMatrix(names string, replaces bool, matrix func(*args) mgl64.Mat4) {
	on(names, func(t *Tracker, a *args) {
		top := t.top(t.matrixSlot())
		if replaces {
			*top = mgl64.Ident4()
		}
		*top = top.Mul4(matrix(a))
	})
}

func matrixArgument(a *args) (m mgl64.Mat4) {
	copy(m[:], a.value().Floats())
	return m
}

func init() {
	const deepest = 1024
	on("glMatrixMode", func(t *Tracker, a *args) { t.matrixMode = a.enum() })
	on("glPushMatrix", func(t *Tracker, _ *args) {
		stack, top := t.matrixSlot(), *t.top(t.matrixSlot())
		t.require(len(t.matrices[stack]) < deepest, gl.STACK_OVERFLOW, "the matrix stack is full")
		t.matrices[stack] = append(t.matrices[stack], top)
	})
	on("glPopMatrix", func(t *Tracker, _ *args) {
		stack := t.matrices[t.matrixSlot()]
		t.require(len(stack) > 1, gl.STACK_UNDERFLOW, "the matrix stack has one entry")
		t.matrices[t.matrixSlot()] = stack[:len(stack)-1]
	})
	transposed := func(a *args) mgl64.Mat4 { return matrixArgument(a).Transpose() }
	onMatrix("glLoadIdentity", true, func(*args) mgl64.Mat4 { return mgl64.Ident4() })
	onMatrix("glLoadMatrixf glLoadMatrixd", true, matrixArgument)
	onMatrix("glMultMatrixf glMultMatrixd", false, matrixArgument)
	onMatrix("glLoadTransposeMatrixf glLoadTransposeMatrixd", true, transposed)
	onMatrix("glMultTransposeMatrixf glMultTransposeMatrixd", false, transposed)
	onMatrix("glTranslatef glTranslated", false, func(a *args) mgl64.Mat4 { return mgl64.Translate3D(a.float(), a.float(), a.float()) })
	onMatrix("glScalef glScaled", false, func(a *args) mgl64.Mat4 { return mgl64.Scale3D(a.float(), a.float(), a.float()) })
	onMatrix("glOrtho", false, func(a *args) mgl64.Mat4 {
		return mgl64.Ortho(a.float(), a.float(), a.float(), a.float(), a.float(), a.float())
	})
	onMatrix("glFrustum", false, func(a *args) mgl64.Mat4 {
		return mgl64.Frustum(a.float(), a.float(), a.float(), a.float(), a.float(), a.float())
	})
	onMatrix("glRotatef glRotated", false, func(a *args) mgl64.Mat4 {
		angle, axis := mgl64.DegToRad(a.float()), mgl64.Vec3{a.float(), a.float(), a.float()}
		if axis.Len() == 0 {
			return mgl64.Ident4()
		}
		return mgl64.HomogRotate3D(angle, axis.Normalize())
	})
}
