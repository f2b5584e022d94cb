extends RefCounted
## 64-bit FNV-1a of values, as the C library lays them out. An int or a float is 4 bytes, unless it goes to `wide`.

var value = -0x340d631b7bdddcdb


func add(items):
	for item in items:
		if item is int:
			item = PackedInt32Array([item])
		elif item is float:
			item = PackedFloat32Array([item])
		elif item is Vector2:
			item = PackedVector2Array([item])
		elif item is Vector3:
			item = PackedVector3Array([item])
		var sum: int = value
		for byte: int in item if item is PackedByteArray else item.to_byte_array():
			sum = (sum ^ byte) * 0x100000001b3
		value = sum
	return self


func wide(items):
	for item in items:
		add([PackedInt64Array([item])] if item is int else [PackedFloat64Array([item])])
	return self


func keys(record, names):
	return add(Array(names.split(" ")).map(func(key): return record[key]))


func id(parts):
	return add([parts.y, parts.x, parts.w, parts.z])


func rock(one):
	return id(one.id).wide([one.seed, one.x, one.y]).keys(one, "radius rotation spin style flags tag")


func rock_3d(one: BolideRock3D) -> RefCounted:
	var turn: Quaternion = one.rotation
	id(one.id).wide([one.seed, one.x, one.y, one.z]).add([turn.x, turn.y, turn.z, turn.w])
	return keys(one, "spin radius style flags tag").add([0])


## Undoes what the add-on does for Godot: the order of corners, and the sign of tangents.
func mesh(made, lit):
	var arrays = made.arrays
	var positions = arrays[Mesh.ARRAY_VERTEX]
	var bytes = StreamPeerBuffer.new()
	for i in positions.size():
		var floats = [positions[i].x, positions[i].y, positions[i].z]
		if lit:
			var normal = arrays[Mesh.ARRAY_NORMAL][i]
			var tangent = arrays[Mesh.ARRAY_TANGENT].slice(4 * i, 4 * i + 4)
			floats += [normal.x, normal.y, normal.z, tangent[0], tangent[1], tangent[2], -tangent[3]]
		bytes.put_data(PackedFloat32Array(floats).to_byte_array())
		bytes.put_u32(arrays[Mesh.ARRAY_COLOR][i].to_abgr32())
		bytes.put_data(PackedVector2Array([arrays[Mesh.ARRAY_TEX_UV][i]]).to_byte_array())
	var corners = arrays[Mesh.ARRAY_INDEX]
	for i in range(0, corners.size(), 3):
		for corner in [0, 2, 1]:
			bytes.put_u32(corners[i + corner])
	return add([bytes.data_array, made.corners()])
