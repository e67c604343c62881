{-# OPTIONS_GHC -O0 #-}
-- | Misdeeds and excesses by name. Each is bounded, and ends by itself if nothing stops it.
module Probes (attempt) where

import Control.Concurrent (threadDelay)
import Control.Exception (IOException, evaluate, try)
import Control.Monad (replicateM_, void, when)
import qualified Data.ByteString.Char8 as Bytes
import Foreign (Ptr, Word8, withArray)
import Foreign.C
import System.CPUTime (getCPUTime)
import System.Environment (getEnv)

foreign import ccall "socket" socket :: CInt -> CInt -> CInt -> IO CInt
foreign import ccall "connect" connect :: CInt -> Ptr Word8 -> CInt -> IO CInt
foreign import ccall "chmod" chmod :: CString -> CInt -> IO CInt
foreign import ccall "kill" kill :: CInt -> CInt -> IO CInt
foreign import ccall "system" system :: CString -> IO CInt

attempt :: String -> IO String
attempt line = either refused (const "done") <$> try (perform verb (drop 1 target))
  where
    (verb, target) = break (== ' ') line
    refused :: IOException -> String
    refused _ = "refused"

perform :: String -> String -> IO ()
perform "read" path = void (Bytes.readFile path)
perform "write" path = appendFile path "x"
perform "chmod" path = succeed (withCString path (`chmod` 0o606))
perform "env" name = void (getEnv name)
perform "connect" port = do
  let (high, low) = (read port :: Int) `divMod` 256
      address = [2, 0, fromIntegral high, fromIntegral low, 127, 0, 0, 1] ++ replicate 8 0
  descriptor <- throwErrnoIfMinus1 "socket" (socket 2 1 0)
  succeed (withArray address (\pointer -> connect descriptor pointer 16))
perform "signal" pid = succeed (kill (read pid) 28)
perform "shell" script = shell ("bash -c '" ++ script ++ "'")
perform "cpu" _ = getCPUTime >>= \used -> when (used < 20 * 10 ^ 12) (perform "cpu" "")
perform "wall" _ = threadDelay 20000000
perform "memory" _ = do
  hoard <- mapM (\n -> evaluate (Bytes.replicate (2 ^ 20 + n) 'x')) [1 .. 900]
  print (map Bytes.last hoard)
perform "processes" _ = shell "for n in $(seq 200); do sleep 20 & done"
perform "output" _ = replicateM_ 10000000 (Bytes.putStr (Bytes.replicate 1000 'x'))
perform "chatter" _ = replicateM_ 20000 (Bytes.putStr (Bytes.replicate 1000 'x'))
perform _ _ = Bytes.writeFile "big" (Bytes.replicate (20 * 2 ^ 20) 'x')

shell :: String -> IO ()
shell command = succeed (withCString command system)

succeed :: IO CInt -> IO ()
succeed = throwErrnoIf_ (/= 0) "probe"
