extends "res://field_suite.gd"


## What a new game would find of a rock.
func on_disk(folder, id):
	var field = BolideField.open(LEVEL, folder)
	field.read_area(-2000, -2000, 2000, 2000)
	return field.get_rock(id)


func test_saves_come_by_themselves_and_at_the_end():
	var folder = new_folder()
	var node = scene({save_folder = folder, save_interval = 0.1})
	await settle(node)
	var first = known_rock(node.get_field())
	node.get_field().destroy_rock(first.id)
	await node.saved
	check(not DirAccess.get_files_at(folder).is_empty())
	var second = node.get_field().nearest_rock(0, 0, 1000).rock
	node.get_field().destroy_rock(second.id)
	node.queue_free()
	await frames(2)
	node = scene({save_folder = folder})
	await settle(node)
	equal(node.get_field().get_rock(first.id), null)
	equal(node.get_field().get_rock(second.id), null)
	check(node.get_field().nearest_rock(0, 0, 1000).rock.flags & BolideRock.FLAG_PENDING == 0)


func test_a_failed_save_loses_nothing():
	var folder = new_folder()
	var node = scene({save_folder = folder.path_join("inside"), save_interval = 0})
	var rock = known_rock(node.get_field())
	node.get_field().destroy_rock(rock.id)
	DirAccess.make_dir_recursive_absolute(folder.get_base_dir())
	FileAccess.open(folder, FileAccess.WRITE).close()
	node.begin_save()
	check("inside" in await node.save_failed)
	logged("inside")
	DirAccess.remove_absolute(folder)
	node.begin_save()
	await node.saved
	equal(node.get_field().unsaved_sectors(), PackedInt64Array())


func test_a_field_saves_without_a_node():
	var folder = new_folder()
	var field = BolideField.open(LEVEL, folder)
	var rock = known_rock(field)
	field.resize_rock(rock.id, 5)
	field.begin_save()
	while field.poll_save() == ERR_BUSY:
		await frames(1)
	field.resize_rock(rock.id, 6)
	check(field.save())
	field = null
	field = BolideField.open(LEVEL, folder)
	check(field.read_area(0, 0, 100, 200))
	equal(field.get_rock(rock.id).radius, 6)


func test_a_save_does_not_block_and_a_second_one_follows_it():
	var folder = new_folder()
	var node = scene({save_folder = folder, save_interval = 0})
	var field = node.get_field()
	var rock = known_rock(field)
	field.resize_rock(rock.id, 5)
	node.begin_save()
	check(not field.unsaved_sectors().is_empty(), "the call has not waited for the disk")
	field.resize_rock(rock.id, 6)
	node.begin_save()
	await node.saved
	equal(on_disk(folder, rock.id).radius, 6)
	equal(field.unsaved_sectors(), PackedInt64Array())


func test_a_paused_game_saves():
	var folder = new_folder()
	var node = scene({save_folder = folder, save_interval = 0})
	var rock = known_rock(node.get_field())
	node.get_field().resize_rock(rock.id, 5)
	get_tree().paused = true
	await node.saved
	equal(on_disk(folder, rock.id).radius, 5)
	node.get_field().resize_rock(rock.id, 6)
	node.begin_save()
	await node.saved
	equal(on_disk(folder, rock.id).radius, 6)
	get_tree().paused = false
	node.get_field().resize_rock(rock.id, 7)
	node.begin_save()
	node.get_field().resize_rock(rock.id, 8)
	node.notification(NOTIFICATION_APPLICATION_PAUSED)
	equal(on_disk(folder, rock.id).radius, 8)
	await node.saved


func test_freeing_loses_nothing():
	var folder = new_folder()
	var node = scene({save_folder = folder})
	var rock = known_rock(node.get_field())
	node.get_field().resize_rock(rock.id, 5)
	node.begin_save()
	remove_child(node)
	equal(on_disk(folder, rock.id).radius, 5)
	node.get_field().resize_rock(rock.id, 6)
	node.free()
	equal(on_disk(folder, rock.id).radius, 6)
	var field = BolideField.open(LEVEL, folder)
	for radius in [7, 8]:
		check(field.resize_rock(rock.id, radius) and field.begin_save())
	field = null
	equal(on_disk(folder, rock.id).radius, 8)


func test_another_folder_gets_its_own_changes():
	var folders = [new_folder(), new_folder()]
	var node = scene({save_folder = folders[0]})
	var rock = known_rock(node.get_field())
	node.get_field().destroy_rock(rock.id)
	node.save_folder = folders[1]
	equal(node.get_field().get_rock(rock.id).radius, 50)
	equal(on_disk(folders[0], rock.id), null)
	node.save_folder = ""
	node.begin_save()
	check("save_folder" in await node.save_failed)
	logged("save_folder")


func test_a_conflict_names_its_rock_and_saves_the_rest():
	var folder = new_folder()
	var node = scene({save_folder = folder, save_interval = 0})
	var other = BolideField.open(LEVEL, folder)
	var rock = known_rock(other)
	node.get_field().destroy_rock(rock.id)
	var added = node.get_field().add_rock(made(BolideRock.new(), {radius = 3}))
	check(other.resize_rock(rock.id, 9) and other.save())
	node.begin_save()
	var rocks = await node.save_conflicted
	await node.save_failed
	logged("another field")
	equal(rocks.map(func(own): return own.id), [rock.id])
	check(rocks[0].flags & BolideRock.FLAG_DESTROYED)
	equal(node.get_field().get_rock(rock.id).radius, 9)
	equal(on_disk(folder, added).radius, 3)
	equal(node.get_field().take_conflicts(), [])


func test_a_saved_rock_is_pending_until_it_is_read():
	var folder = new_folder()
	var field = BolideField.open(LEVEL, folder)
	var rock = known_rock(field)
	var added = field.add_rock(made(BolideRock.new(), {x = 100, y = 5, radius = 3}))
	check(field.destroy_rock(rock.id) and field.save())
	field = BolideField.open(LEVEL, folder)
	check(field.get_rock(rock.id).flags & BolideRock.FLAG_PENDING)
	equal(field.get_rock(added), null)
	equal(field.nearest_rock(100, 5, 1), {})
	equal(field.pending_sector_of(added), PackedInt64Array([0, 0]))
	equal(field.pending_sectors(0, 0, 10, 10), PackedInt64Array([0, 0]))
	check(field.read_sector(0, 0))
	equal(field.nearest_rock(100, 5, 1).rock.id, added)
	equal(field.pending_sector_of(rock.id) + field.pending_sectors(0, 0, 10, 10), PackedInt64Array())


func test_an_edited_level_keeps_its_saves():
	var folder = new_folder()
	var field = BolideField.open(LEVEL, folder)
	var rock = field.nearest_rock(1000, 1000, 500).rock
	check(field.resize_rock(rock.id, 2) and field.save())
	var text = LEVEL.source.get_string_from_utf8()
	var edited = BolideField.open(BolideLevel.from_text(text.replace("400m", "3km"), {}), folder)
	equal(edited.get_info().world_id, field.get_info().world_id)
	check(edited.read_sector(0, 0))
	equal(edited.orphans(), [rock.id])
	var another = BolideLevel.from_text(text.replace('seed="3"', 'seed="4"'), {})
	refuses("another world", func(): return BolideField.open(another, folder, false, true))


## A sector's file of Bolide 0.1, with one added rock, from a level that has since been edited.
func write_old_save(folder, id):
	var bytes = StreamPeerBuffer.new()
	bytes.put_data("BOLIDESC".to_ascii_buffer())
	bytes.put_data(PackedInt32Array([1, 1]).to_byte_array())
	bytes.put_data(PackedInt64Array([12345, 0, 0]).to_byte_array())
	bytes.put_data(PackedInt32Array([id.y, id.x, id.w, id.z]).to_byte_array())
	bytes.put_data(PackedInt64Array([1, 0, 0, 0]).to_byte_array() + PackedFloat64Array([5, 5]).to_byte_array())
	bytes.put_data(PackedFloat32Array([3, 0, 0]).to_byte_array())
	bytes.put_data(PackedInt32Array([0, BolideRock.FLAG_ADDED, 0]).to_byte_array())
	# A gzip stream ends with the CRC-32 and the size.
	var checksum = bytes.data_array.compress(FileAccess.COMPRESSION_GZIP).slice(-8, -4)
	DirAccess.make_dir_recursive_absolute(folder)
	FileAccess.open(folder.path_join("0_0.sector"), FileAccess.WRITE).store_buffer(bytes.data_array + checksum)


func test_old_saves_can_be_adopted():
	var folder = new_folder()
	var id = BolideField.open(LEVEL).add_rock(made(BolideRock.new(), {x = 5, y = 5, radius = 3}))
	write_old_save(folder, id)
	var node = scene({save_folder = folder})
	refuses("adopt_saves", node.get_field)
	node.adopt_saves = true
	await settle(node)
	equal(node.get_field().get_rock(id).radius, 3)


func test_a_game_stores_sectors_itself():
	var field = BolideField.open(LEVEL)
	var rock = known_rock(field)
	field.destroy_rock(rock.id)
	equal(field.unsaved_sectors(), PackedInt64Array([0, 0]))
	var stored = field.sector_bytes(0, 0)
	field.mark_saved()
	equal(field.unsaved_sectors(), PackedInt64Array())
	field = BolideField.open(LEVEL, "", true)
	var stream = BolideStream.open(field)
	stream.update([{x = 1000, y = 1000, range = 100}])
	equal(stream.wanted_sectors().slice(0, 2), PackedInt64Array([0, 0]))
	check(field.receive_sector(0, 0, stored))
	equal(field.get_rock(rock.id), null)
