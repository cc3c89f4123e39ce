# `blender -b --python make-pitch.py` writes ../assets/pitch.glb. Then run `npm run level` on that.
# Without `-b`, Blender stays open on the scene, to edit and export by hand. Its z is up, and its -y is the game's z.
from math import cos, pi, sin
from pathlib import Path

import bpy

TARGET = Path(__file__).resolve().parent.parent / 'assets' / 'pitch.glb'
COLORS = {
    'Red': 'ff6257', 'Blue': '4db2ff', 'Red area': '8f4658', 'Blue area': '2f62a0', 'Grass': '3a9a70', 'Mown': '328c67',
    'Chalk': 'd9f5e6', 'Stone': '5d5a96', 'Lilac': 'cdbfff', 'Plank': 'e2c69c', 'Dark plank': 'b59e7d',
}
# Red attacks toward +x, so the half there is Blue's. The other is the same, turned round.
HALVES = [('Blue', 1), ('Red', -1)]
# Each is a middle and a size, on the ground.
SIDE_WALL = ((0, -14), (44, 2))
END_WALLS = [((24, -10), (4, 10)), ((24, 10), (4, 10)), ((27, 0), (2, 14))]
# Rows of seats: more of them on the far side, where they hide nothing.
TIERS = [(0.9 * abs(row), 14.2 * row / abs(row) + 1.8 * row) for row in (-3, -2, -1, 1, 2, 3, 4, 5)]


def material_of(name):
    if name not in bpy.data.materials:
        material = bpy.data.materials.new(name)
        material.diffuse_color = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(COLORS[name])] + [1]
        material.roughness = 1
        material.use_backface_culling = True
    return bpy.data.materials[name]


def mesh_of(faces_by_color, lines=()):
    """A face is a list of points, anticlockwise from outside, and a line is two."""
    points = {}

    def indexes(corners):
        # Numbers that end in zeros compress better, and nobody sees the difference.
        return [points.setdefault(tuple(round(part * 64) / 64 for part in corner), len(points)) for corner in corners]

    faces = [(slot, indexes(face)) for slot, group in enumerate(faces_by_color.values()) for face in group]
    edges = [indexes(line) for line in lines]
    mesh = bpy.data.meshes.new('Mesh')
    mesh.from_pydata(list(points), edges, [face for _, face in faces])
    for color in faces_by_color:
        mesh.materials.append(material_of(color))
    for polygon, (slot, _) in zip(mesh.polygons, faces):
        polygon.material_index = slot
    return mesh


def add(name, mesh=None, at=(0, 0, 0), size=(1, 1, 1), side=1, **properties):
    """Without a mesh it is an empty. A `side` of -1 turns it round the middle of the pitch."""
    node = bpy.data.objects.new(name, mesh)
    node.location, node.scale = (side * at[0], side * at[1], at[2]), size
    node.rotation_mode, node.rotation_quaternion = 'QUATERNION', (1, 0, 0, 0) if side > 0 else (0, 0, 0, 1)
    for key, value in properties.items():
        node[key] = value
    bpy.context.collection.objects.link(node)


def patch(left, right, reach, height=0):
    return [(left, -reach, height), (right, -reach, height), (right, reach, height), (left, reach, height)]


def block(middle, size, top, bottom=0):
    (x, y), (width, depth) = middle, size
    low, high = ([(a, y + b, c) for a, b, c in patch(x - width / 2, x + width / 2, depth / 2, z)] for z in (bottom, top))
    return [high, low[::-1], *band(low + low[:1], high + high[:1])]


def band(one, other):
    return [[one[at], one[at + 1], other[at + 1], other[at]] for at in range(len(one) - 1)]


def half_circle(radius, steps):
    return [(radius * cos(pi * step / steps), radius * sin(pi * step / steps)) for step in range(steps + 1)]


def chalk_arc(x, radius, toward):
    outer, inner = ([(x + toward * b, -toward * a, 2 / 64) for a, b in half_circle(r, 16)] for r in (radius, radius - 0.2))
    return band(outer, inner)


def add_colliders():
    cube = mesh_of({'Stone': block((0, 0), (1, 1), 0.5, -0.5)})
    add('Floor-box-hidden', cube, (0, 0, -1), (56, 30, 2))
    for scorers, (_, side) in enumerate(HALVES):
        # Walls reach to the sky. Only their feet are drawn.
        for middle, size in [SIDE_WALL, *END_WALLS]:
            add('Wall-box-hidden', cube, (*middle, 10), (*size, 20), side)
        add('Goal-box-sensor', cube, (25, 0, 10), (2, 10, 20), side, scorers=scorers)


def add_ramps():
    edges = [-9, *(x + 0.5 for x in range(-9, 0)), 0, *(x + 0.5 for x in range(9)), 9]
    # The ridge cuts one stripe in two.
    stripes = {'Plank': [], 'Dark plank': []}
    for left, right in zip(edges, edges[1:]):
        top = [(x, y, 3 - abs(x) / 3) for x, y, _ in patch(left, right, 2)]
        sides = [[(*a[:2], 0), (*b[:2], 0), b, a] for a, b in (top[:2], top[2:])]
        stripes['Dark plank' if round((left + right) / 2) % 2 else 'Plank'] += [top, *(list(dict.fromkeys(s)) for s in sides)]
    looks = mesh_of(stripes)
    near, far = ([(-9, y, 0), (0, y, 3), (9, y, 0)] for y in (-2, 2))
    gable = mesh_of({'Stone': [near[::-1], far, *band(near, far)]})
    for _, side in HALVES:
        add('Ramp-look', looks, (0, -11, 0), side=side)
        add('Ramp-hull-hidden', gable, (0, -11, 0), side=side)


def add_looks():
    ground = mesh_of({
        'Mown': [patch(x, x + 2, 15) for x in range(0, 26, 4)],
        'Grass': [patch(x, x + 2, 15) for x in range(2, 26, 4)],
        'Chalk': [patch(0, 0.1, 13, 2 / 64), patch(22, 22.2, 13, 2 / 64), *chalk_arc(0, 4, 1), *chalk_arc(22, 8, -1)],
        'Stone': [face for middle, (x, y) in [SIDE_WALL, *END_WALLS] for face in block(middle, (x - 0.5, y - 0.5), 1.1)],
        'Lilac': block(*SIDE_WALL, 1),
    })
    area = [[(26, 8, 1 / 64), *((22 - b, a, 1 / 64) for a, b in half_circle(8, 16)), (26, -8, 1 / 64)]]
    tube = [(0.3 * cos(pi * step / 3), 0.3 * sin(pi * step / 3)) for step in range(7)]
    hoops = [[(22 + along, *point) for point in half_circle(5 + out, 16)] for out, along in tube]
    arch = [face for one, other in zip(hoops, hoops[1:]) for face in band(one, other)]
    feet = [face for wall in END_WALLS for face in block(*wall, 1)]
    ribs = [[(x, *point) for point in half_circle(5, 16)] for x in range(22, 27)]
    net = [*(line for rib in ribs for line in zip(rib, rib[1:])), *zip(ribs[0], ribs[-1])]
    for team, side in HALVES:
        add('Ground-look', ground, side=side)
        add('End-look', mesh_of({team: arch + feet, f'{team} area': area}, net), side=side)
    add('Stands-look', mesh_of({'Stone': [face for top, y in TIERS for face in block((0, y), (64, 1.8), top)]}))


def add_markers():
    add('Ball', at=(0, 0, 6))
    for team, (_, side) in enumerate(HALVES):
        for y in (-1, 1, -3, 3, -5, 5, -7, 7):
            add('Spawn', at=(-11.5, y, 1), side=side, team=team)
        for y in (-4.5, 4.5):
            add('Tower', at=(8, y, 0), side=side)
        add('Spinner', at=(16, 0, 0.5), side=side, width=6, turnEachSecond=70)


for old in list(bpy.data.objects):
    bpy.data.objects.remove(old)
add_colliders()
add_ramps()
add_looks()
add_markers()
# Without normals the view shades each face flat, and the file is half the size.
bpy.ops.export_scene.gltf(
    filepath=str(TARGET), export_format='GLB', export_extras=True, export_normals=False, use_mesh_edges=True
)
