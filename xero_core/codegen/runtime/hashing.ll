; The seed of every map's hash: see `types/hashing.py`. It is drawn as the program starts, so no object file holds it.

; The fractional bits of the square roots of 2, 3, 5 and 11, which serve if the system refuses random bytes.
@xero.hash_seed = internal global [4 x i64] [i64 u0x6A09E667F3BCC908, i64 u0xBB67AE8584CAA73B, i64 u0x3C6EF372FE94F82B, i64 u0x510E527FADE682D1]

define internal void @xero.seed_hashes() #0 {
  call void @xero.os.fill_randomly(ptr @xero.hash_seed, i64 32)
  ret void
}
