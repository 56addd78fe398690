# The windowed samples, run with no window.

# Runs a command, which must exit with `status` and print something that matches `pattern`.
function(expect status pattern)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE result OUTPUT_VARIABLE out ERROR_VARIABLE out)
  if(NOT result EQUAL status OR NOT out MATCHES "${pattern}")
    message(SEND_ERROR "${ARGN} exited with ${result} and printed:\n${out}")
  endif()
endfunction()

foreach(program "${PLAY}" "${SLINGSHOT}" "${TESTBED};car")
  expect(0 "--screenshot" ${program} --help)
  expect(1 "cannot write" ${program} --steps 1 --screenshot no/such/folder.png)
  set(hashes)
  foreach(steps 40 40 80)
    expect(0 "Wrote .*picture.png" ${program} --steps ${steps} --screenshot picture.png)
    file(SHA256 picture.png hash)
    list(APPEND hashes ${hash})
  endforeach()
  list(POP_FRONT hashes first again later)
  if(NOT first STREQUAL again OR first STREQUAL later)
    message(SEND_ERROR "${program}: the picture must depend on the steps, and on nothing else.")
  endif()
endforeach()
expect(1 "from 1 to 4" ${SLINGSHOT} 5 --steps 1)
expect(0 "\ncar\nbridge\n" ${TESTBED} --list)
expect(1 "no scene \"nonsense\"" ${TESTBED} nonsense)

# A replay knows its map, ends on the picture that its recording did, and notices another map.
# A recording that is cut short leaves the last one as it was.
set(levels ${CMAKE_CURRENT_LIST_DIR}/../../samples/play/levels)
expect(0 "Wrote .*run.replay" ${PLAY} ${levels}/lagoon.tmx --steps 300 --record run.replay
       --screenshot recorded.png)
expect(1 "cannot write" ${PLAY} --record run.replay --steps 1 --screenshot no/such/folder.png)
expect(0 "matched to its end" ${PLAY} --replay run.replay --screenshot replayed.png)
expect(0 "^$" ${CMAKE_COMMAND} -E compare_files recorded.png replayed.png)
expect(1 "differed .* step 1\n" ${PLAY} ${levels}/summit.tmx --replay run.replay
       --screenshot picture.png)
expect(1 "recorded.png" ${PLAY} --replay recorded.png --steps 1)
expect(1 "no/such/folder" ${PLAY} --record no/such/folder.replay --steps 1)
file(CHMOD run.replay PERMISSIONS OWNER_READ)
expect(1 "^play: cannot record to run.replay: it is read-only" ${PLAY} --record run.replay --steps 1)
file(CHMOD run.replay PERMISSIONS OWNER_READ OWNER_WRITE)
expect(1 "nowhere.tmx" ${PLAY} nowhere.tmx --steps 1)

# A host and a guest, at the same time, end alike.
if(NET)
  string(RANDOM LENGTH 4 ALPHABET 0123456789 digits)
  set(address 127.0.0.1:2${digits})
  execute_process(
    COMMAND ${PLAY} --host ${address} --password word --steps 150 --screenshot host.png
    COMMAND ${PLAY} --join ${address} --password word --screenshot guest.png
    ERROR_VARIABLE out OUTPUT_QUIET TIMEOUT 120)
  string(REGEX MATCHALL "after step 150 is [0-9a-f]+" hashes "${out}")
  list(POP_FRONT hashes first second)
  if(NOT second OR NOT first STREQUAL second)
    message(SEND_ERROR "A game of two printed:\n${out}")
  endif()
  expect(1 "a colon and a port" ${PLAY} --join nowhere --steps 1)
  expect(1 "not both" ${PLAY} --host ${address} --join ${address} --steps 1)
endif()

# Tiles whose image is missing are drawn from their colliders.
set(hashes)
foreach(cells "0,0,0,0,1,1,1,1" "0,0,0,1,1,1,1,1")
  file(WRITE bare.tmx "<map orientation='orthogonal' width='4' height='2' tilewidth='8' tileheight='8'>
    <tileset firstgid='1' tilewidth='8' tileheight='8'><image source='gone.png' width='8' height='8'/>
    </tileset><layer width='4' height='2'><data encoding='csv'>${cells}</data></layer>
    <objectgroup><object type='player' x='4' y='8'/><object type='dragon'/></objectgroup></map>")
  expect(0 "dragon.*colliders .*gone.png" ${PLAY} bare.tmx --steps 9 --screenshot picture.png)
  file(SHA256 picture.png hash)
  list(APPEND hashes ${hash})
endforeach()
list(POP_FRONT hashes without with)
if(without STREQUAL with)
  message(SEND_ERROR "A tile with no image was not drawn.")
endif()
