openapi: 3.1.0
info: { title: Pets, version: 2.4.0 }
servers:
  - url: https://api.example.com/v2
paths:
  /pets:
    get:
      summary: Lists the pets in the shelter.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - { name: owner, in: query, required: true, schema: { type: string } }
        - { name: order, in: query, schema: { type: string, default: name } }
      responses:
        "200": { description: A page of pets. }
    post:
      responses:
        "201": { description: Created. }
  /pets/{id}:
    delete:
      responses:
        "204": { description: Gone. }
components:
  parameters:
    Limit:
      name: limit
      in: query
      schema:
        default: 20
        maximum: 100
