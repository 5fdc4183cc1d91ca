package arith

// ToLinear converts a value from 0 to 1 out of the sRGB encoding (equation 8.17).
func ToLinear(encoded float64) float64 {
	switch {
	case encoded <= 0.04045:
		return encoded / 12.92
	case encoded >= 1:
		return 1
	}
	return pow((encoded+0.055)/1.055, 2.4)
}

// ToSRGB clamps a value to the range from 0 to 1, and converts it to the sRGB encoding (equation 17.1).
func ToSRGB(linear float64) float64 {
	switch {
	case !(linear > 0):
		return 0
	case linear < 0.0031308:
		return 12.92 * linear
	case linear >= 1:
		return 1
	}
	return float64(1.055*pow(linear, 1/2.4)) - 0.055
}
