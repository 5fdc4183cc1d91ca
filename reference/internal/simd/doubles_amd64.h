// What the kernels share that work on four doubles at a time. AX counts lanes, up to CX.

#define AT(offset) ·doubles+(offset)(SB)

#define NEXT_FOUR \
	ADDQ $4, AX \
	CMPQ AX, CX \
	JLT  loop

// NARROW rounds the doubles in Y0 to the floats in X0, with one NaN. It changes Y1.
#define NARROW \
	VCMPPD     $3, Y0, Y0, Y1                      \
	VBLENDVPD  Y1, AT(doubleConstants_nan), Y0, Y0 \
	VCVTPD2PSY Y0, X0
