/-! # SHA-256, as FIPS 180-4 defines it. Core Lean has no cryptographic hash. -/

namespace Worker.Sha256

private def roundConstants : Array UInt32 := #[
  0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
  0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
  0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
  0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
  0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
  0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
  0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
  0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2]

private def initialState : Array UInt32 := #[
  0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19]

@[inline] private def rotateRight (x count : UInt32) : UInt32 := x >>> count ||| x <<< (32 - count)

/-- The message schedule of the 64-byte block that starts at `offset`. -/
private def schedule (message : ByteArray) (offset : Nat) : Array UInt32 := Id.run do
  let mut w := Array.emptyWithCapacity 64
  for t in [:16] do
    let byte (index : Nat) := message[offset + 4 * t + index]!.toUInt32
    w := w.push (byte 0 <<< 24 ||| byte 1 <<< 16 ||| byte 2 <<< 8 ||| byte 3)
  for t in [16:64] do
    let (x, y) := (w[t - 15]!, w[t - 2]!)
    let σ₀ := rotateRight x 7 ^^^ rotateRight x 18 ^^^ x >>> 3
    let σ₁ := rotateRight y 17 ^^^ rotateRight y 19 ^^^ y >>> 10
    w := w.push (w[t - 16]! + σ₀ + w[t - 7]! + σ₁)
  return w

/-- Runs the rounds from `t` on, with the schedule `w`. -/
private def runRounds (w : Array UInt32) (t : Nat) (a b c d e f g h : UInt32) : Array UInt32 :=
  if t < 64 then
    let t₁ := h + (rotateRight e 6 ^^^ rotateRight e 11 ^^^ rotateRight e 25) + ((e &&& f) ^^^ (~~~e &&& g)) +
      roundConstants[t]! + w[t]!
    let t₂ := (rotateRight a 2 ^^^ rotateRight a 13 ^^^ rotateRight a 22) + ((a &&& b) ^^^ (a &&& c) ^^^ (b &&& c))
    runRounds w (t + 1) (t₁ + t₂) a b c (d + t₁) e f g
  else #[a, b, c, d, e, f, g, h]

private def pad (message : ByteArray) : ByteArray :=
  let padded := ((119 - message.size % 64) % 64).repeat (·.push 0) (message.push 0x80)
  (List.range 8).foldl (fun bytes index => bytes.push ((8 * message.size) >>> (56 - 8 * index)).toUInt8) padded

/-- The digest of `message`, in lower-case hexadecimal. -/
def hexDigest (message : ByteArray) : String := Id.run do
  let padded := pad message
  let mut s := initialState
  for offset in [:padded.size:64] do
    s := s.zipWith (· + ·) (runRounds (schedule padded offset) 0 s[0]! s[1]! s[2]! s[3]! s[4]! s[5]! s[6]! s[7]!)
  let mut digits := ""
  for word in s do
    for index in [:8] do
      digits := digits.push (Nat.digitChar (word >>> (28 - 4 * index.toUInt32) &&& 15).toNat)
  return digits

end Worker.Sha256
